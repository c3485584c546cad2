"""What a sample says of all the automatically coded rows."""

from collections.abc import Iterable
from itertools import groupby

from classifier.calibration import wilson

NOTHING = 1.01
"""A threshold that no confidence reaches."""


def interval(right: int, checked: int, population: int) -> tuple[float, float]:
    """Wilson's 95% interval, narrowed for the part of the population that was checked."""
    share = right / checked
    if checked >= population:
        return share, share
    low, high = wilson(share, checked * (population - 1) / (population - checked))
    return float(low), float(high)


def tightened(rows: Iterable[tuple[float, bool]], target: float) -> float:
    """The lowest confidence from which the checked rows meet the target, even if the next one is wrong."""
    threshold, right, taken = NOTHING, 0, 0
    for confidence, alike in groupby(sorted(rows, reverse=True), key=lambda row: row[0]):
        outcomes = [is_right for _, is_right in alike]
        right, taken = right + sum(outcomes), taken + len(outcomes)
        if right / (taken + 1) >= target:
            threshold = confidence
    return threshold
