"""What share of a file is right now: the model's confidences, corrected by the file's spot checks.

The chance that a code is right is taken as logistic(slope × log-odds of its confidence + shift). Before any
check the slope is near 1 and the shift near 0, and each check narrows them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classifier.calibration import wilson
from classifier.proof.spot_checks import Checked
from classifier.proof.terms import Proof, Resemblance

SLOPES, SHIFTS = (part.ravel() for part in np.meshgrid(np.linspace(0, 2, 41), np.linspace(-5, 4, 121)))
DEVIATIONS_IF_ALIKE, DEVIATIONS = (0.1, 0.25), (0.45, 1.0)
"""How far the slope and the shift may be off before any check."""
DRAWS, BINS, HEAVIEST = 2000, 100, 30
TAIL = 0.01
"""Less than a 95% interval leaves out, since the curve only approximates the truth."""
FIRST_DECISIONS, FEWEST_HELD_OUT = 50, 1000


class Share(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float


def measured(right: int, checked: int, population: float = np.inf) -> Share:
    """With Wilson's interval, narrowed for the part of the population that was checked."""
    share = right / checked
    if checked >= population:
        return Share(share, share, share)
    low, high = wilson(share, checked * (1 + (checked - 1) / (population - checked)))
    return Share(share, float(low), float(high))


def is_calibrated(proof: Proof, held_out: int) -> bool:
    """Whether enough labels, on names like the file's, stand behind the model's confidence."""
    return proof.resemblance == Resemblance.ALIKE and not proof.refuted and held_out >= FEWEST_HELD_OUT


def freshness(decided_then: int, decided_now: int) -> float:
    """A check's weight. It spoke of a model that had learned less of the file."""
    return min((decided_then + FIRST_DECISIONS) / (decided_now + FIRST_DECISIONS), 1.0)


class Reliability:
    """What a confidence is worth on one file."""

    def __init__(self, checks: Sequence[Checked], alike: bool = False) -> None:
        slope, shift = DEVIATIONS_IF_ALIKE if alike else DEVIATIONS
        # Heavy tails, so that the checks soon prevail where the file is not what it seemed.
        belief = -4 * np.log1p((((SLOPES - 1) / slope) ** 2 + (SHIFTS / shift) ** 2) / 6)
        weights = np.zeros((2, BINS))
        for check in checks:
            weights[int(check.right), _bins(check.confidence)] += check.weight
        used = weights.any(axis=0)
        chances = _chances(SLOPES, SHIFTS, (np.flatnonzero(used) + 0.5) / BINS)
        belief = belief + np.log(1 - chances) @ weights[0, used] + np.log(chances) @ weights[1, used]
        belief = np.exp(belief - belief.max())
        drawn = np.random.default_rng(0).choice(len(belief), DRAWS, p=belief / belief.sum())
        self.chances = _chances(SLOPES[drawn], SHIFTS[drawn], (np.arange(BINS) + 0.5) / BINS)

    def chance_of(self, confidence: np.ndarray) -> np.ndarray:
        return self.chances.mean(axis=0)[_bins(confidence)] * (confidence > 0)

    def share_right(self, confidence: np.ndarray, weights: np.ndarray, settled: float) -> Share | None:
        """Each open name weighs as its rows or its money. What people and files have `settled` is right."""
        total, weights = settled + weights.sum(), weights * (confidence > 0)
        if not total:
            return None
        random, order = np.random.default_rng(0), np.argsort(-weights, kind="stable")
        heavy, light = order[:HEAVIEST], order[HEAVIEST:]
        # A heavy name is wholly right or wrong, which a bell curve would not show.
        chances = self.chances[:, _bins(confidence[heavy])]
        right = (random.random(chances.shape) < chances) @ weights[heavy]
        sums, squares = (np.bincount(_bins(confidence[light]), weights[light] ** k, BINS) for k in (1, 2))
        deviation = np.sqrt(self.chances * (1 - self.chances) @ squares)
        right = right + np.clip(random.normal(self.chances @ sums, deviation), 0, sums.sum())
        low, high = (settled + np.quantile(right, [TAIL, 1 - TAIL])) / total
        value = float((settled + self.chance_of(confidence) @ weights) / total)
        return Share(value, min(float(low), value), max(float(high), value))

    def decisions_until(self, target: float, confidence: np.ndarray, rows: np.ndarray, settled: float) -> int:
        """Taking first the names that are expected to spoil most rows, if the model learned nothing more."""
        wrong = np.sort(rows * (1 - self.chance_of(confidence)))
        return int((wrong.cumsum() > (1 - target) * (settled + rows.sum())).sum())


def _bins(confidence: np.ndarray | float) -> np.ndarray:
    return np.minimum(np.asarray(confidence) * BINS, BINS - 1).astype(int)


def _chances(slopes: np.ndarray, shifts: np.ndarray, confidence: np.ndarray) -> np.ndarray:
    return 1 / (1 + (1 / confidence - 1) ** slopes[:, None] * np.exp(-shifts[:, None]))
