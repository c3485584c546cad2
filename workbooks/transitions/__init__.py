"""A transition key: which codes of a new edition succeed each code of the old."""

from workbooks.transitions.reader import draft_key, read_transition_key

__all__ = ["draft_key", "read_transition_key"]
