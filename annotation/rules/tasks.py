"""The kinds of job that this app declares."""

from annotation.rules.publication import apply_rules

__all__ = ["apply_rules"]
