"""A model's answer for one text."""

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from classifier.rules.rule import Rule


class Status(StrEnum):
    AUTO = "auto"
    PARTIAL = "partial"
    REVIEW = "review"
    KNOWN = "known"
    RULE = "rule"
    DECIDED = "decided"
    NO_CODE = "no_code"
    EMPTY = "empty"


UNATTENDED = Status.AUTO, Status.PARTIAL
"""The statuses that the precision target is promised for."""


class Prediction(NamedTuple):
    status: Status
    codes: tuple[str, ...] = ()
    """Up to five, best first."""
    probabilities: tuple[float, ...] = ()
    ancestor: tuple[str, float] | None = None
    """When no code is sure: the narrowest group that is, with its probability."""
    rules: "tuple[Rule, ...]" = ()
    """Those that had a say, the deciding one first."""

    @property
    def code(self) -> str:
        return self.codes[0] if self.codes else ""

    @property
    def confidence(self) -> float:
        return self.probabilities[0] if self.probabilities else 0.0
