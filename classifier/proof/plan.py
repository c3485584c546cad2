"""Whether a file needs another spot check, and among which of its rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classifier.proof.estimate import Reliability
from classifier.proof.spot_checks import (
    NEVER,
    Checked,
    checks_to_prove,
    granted_by,
    outcomes_from,
    thresholds_for,
)

ANSWERS_BETWEEN = 9
FEWEST_OPEN = 100
"""Fewer names are sooner reviewed than measured."""
FOR_ESTIMATE, FOR_WATCH, MOST_FOR_PROOF = 12, 20, 400
NAMES_FOR_A_CHECK = 3
"""A proof must spare the expert so many names for each check that it takes."""


class OpenNames(NamedTuple):
    """A file's names that only the model speaks for."""

    confidence: np.ndarray
    rows: np.ndarray
    unattended: np.ndarray


class Wanted(NamedTuple):
    floor: float = 0.0
    """The least confidence of the rows to draw from."""
    unattended: bool = False
    """Only those that are `auto` or `partial`."""

    def fits(self, confidence: np.ndarray, unattended: np.ndarray) -> np.ndarray:
        return (confidence >= self.floor) & (unattended | (not self.unattended))


def wanted_check(
    names: OpenNames, checks: Sequence[Checked], precision: float, alike: bool = False
) -> Wanted | None:
    """First for the estimate, then to watch over `auto`, then to prove more of it."""
    if len(names.rows) < FEWEST_OPEN:
        return None
    if sum(check.weight for check in checks if not check.floor) < FOR_ESTIMATE:
        return Wanted()
    watched = sum(check.weight for check in checks if check.unattended is not None)
    if watched < min(FOR_WATCH, names.unattended.sum() // 10):
        return Wanted(float(names.confidence[names.unattended].min()), unattended=True)
    chances = Reliability(checks, alike).chance_of(names.confidence)
    granted = granted_by(checks, precision) or NEVER
    for threshold in (each for each in thresholds_for(precision) if each < granted):
        above, right = names.confidence >= threshold, outcomes_from(checks, threshold)
        if gained := (above & ~names.unattended).sum():
            expected = float(np.average(chances[above], weights=names.rows[above]))
            needed = checks_to_prove(right, precision, expected)
            if len(right) + needed <= MOST_FOR_PROOF and NAMES_FOR_A_CHECK * max(needed, 10) <= gained:
                return Wanted(threshold)
    return None
