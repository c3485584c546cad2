"""Why a text got a code. Every method fills in the parts that it has."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Precedent:
    text: str
    code: str
    similarity: float


@dataclass(frozen=True)
class WeightedWord:
    """A span of the explained text; a positive weight speaks for the code."""

    word: str
    start: int
    end: int
    weight: float


@dataclass(frozen=True)
class WeightedCell:
    """A cell of a context column; a positive weight speaks for the code."""

    column: str
    value: str
    weight: float
    examples: int
    """How many examples have this value."""
    with_code: int
    by_key: bool
    """A transition key leads from the value to the code."""


@dataclass(frozen=True)
class Explanation:
    code: str
    precedents: list[Precedent] = field(default_factory=list)
    words: list[WeightedWord] = field(default_factory=list)
    title_match: float | None = None
    details: dict[str, Any] = field(default_factory=dict)
    """JSON for a method's own picture, such as the thematic method's two trees."""
    context: list[WeightedCell] = field(default_factory=list)
