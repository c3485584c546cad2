"""Firm rules: what an office knows to be true, applied before imported labels and the model."""
