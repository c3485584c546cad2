"""A language model that says what names mean. Its advice is evidence, and never a label."""
