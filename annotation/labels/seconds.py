"""What an answer costs an expert, and so how much it gains for its time."""

from collections.abc import Sequence
from typing import Any

FIRST, OTHER, SEARCH = 3, 6, 40
"""Seconds to accept the first suggestion, to pick another of the five, and to search for the code."""
LIST, LISTED = 5, 1
"""Seconds to take in a list's code, and to check each of its names."""


def expected_seconds(first: float, others: float) -> float:
    """Given the chances that the first suggestion is right, and that another one is."""
    return FIRST * first + OTHER * others + SEARCH * max(1 - first - others, 0)


def gain_a_second(confidence: float, suggestions: Sequence[Any]) -> float:
    """The chance that an answer puts a row right, over the time that it is likely to take."""
    return (1 - confidence) / expected_seconds(confidence, sum(chance for _, chance in suggestions[1:]))


def saved_by_listing(chance: float) -> float:
    """A name that a list settles needs no answer of its own. One that it does not has cost its line."""
    return chance * FIRST - LISTED
