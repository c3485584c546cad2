"""What a file's spot checks prove, by a test that stays valid however often one looks.

It is a bet against the target. If the precision were exactly the target, the stake would ever grow k times
with a chance of at most 1 in k (Ville's inequality).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classifier.calibration import least_confidence

PROVING_ODDS, REFUTING_ODDS = 30, 10
"""Three thresholds are tried, so all of them together prove a false target once in ten files at worst."""
BETTER, WORSE = np.array([0, 0.15, 0.3, 0.5]), np.array([2, 4, 8])
"""The odds of an error that are bet on, as multiples of those that the target allows."""
NEVER = 1.01
"""A threshold that no confidence reaches."""


class Checked(NamedTuple):
    """A row drawn at random, with what Keta said of it before a person answered."""

    confidence: float
    right: bool
    floor: float = 0.0
    """It was drawn from all open rows with at least this confidence."""
    unattended: bool | None = None
    """Whether it was right, if it was `auto` or `partial`."""
    weight: float = 1.0
    """How much it still says of the model's confidence, from 0 to 1."""
    coarse: bool = False
    """`confidence` and `right` are those of a group of codes."""


def thresholds_for(precision: float) -> list[float]:
    """Fixed beforehand, since one picked after seeing the checks would flatter them. Lowest first."""
    least, allowed = least_confidence(precision), 1 - precision
    return sorted({round(max(each, least), 4) for each in (least, 1 - 2 * allowed, 1 - 0.6 * allowed)})


def stakes(right: Sequence[bool], precision: float, bets: np.ndarray) -> np.ndarray:
    """After each check: how much likelier the checks are under the bets than at the target."""
    odds = bets * (1 - precision) / precision
    errors = np.maximum(odds / (1 + odds), 1e-12)
    steps = np.where(np.array(right, bool)[:, None], (1 - errors) / precision, errors / (1 - precision))
    return np.exp(np.minimum(np.log(steps).cumsum(axis=0), 100)).mean(axis=1)


def outcomes_from(checks: Sequence[Checked], threshold: float) -> list[bool]:
    """Of the checks that are a random sample of the rows from this confidence up."""
    return [each.right for each in checks if each.floor <= threshold <= each.confidence and not each.coarse]


def granted_by(checks: Sequence[Checked], precision: float) -> float | None:
    """The lowest threshold that is proven. It lasts while its checks meet the target."""
    for threshold in thresholds_for(precision):
        right = outcomes_from(checks, threshold)
        if right and stakes(right, precision, BETTER).max() >= PROVING_ODDS and np.mean(right) >= precision:
            return threshold
    return None


def refutes(checks: Sequence[Checked], precision: float) -> bool:
    """Whether the rows coded unattended have proved worse than the target. That takes less evidence."""
    right = [check.unattended for check in checks if check.unattended is not None]
    return bool(right and stakes(right, precision, WORSE).max() >= REFUTING_ODDS)


def checks_to_prove(right: Sequence[bool], precision: float, expected: float) -> float:
    """About how many more it would take, if this share of them were right."""
    if expected <= precision:
        return np.inf
    error = max(1 - expected, 1e-6)
    growth = (1 - error) * np.log((1 - error) / precision) + error * np.log(error / (1 - precision))
    stake = stakes(right, precision, BETTER)[-1] if right else 1.0
    return max(float(np.log(PROVING_ODDS / max(stake, 1e-9)) / growth), 1.0)
