"""95% intervals and tests.

Splits reuse the same texts, so their variation says little about new ones. The jackknife leaves out blocks of
texts instead, whole groups at a time, and so serves every figure and every protocol.
"""

from collections.abc import Sequence

import numpy as np
from scipy.special import stdtr, stdtrit

from classifier.calibration import wilson

UPPER = 0.975


def deviation(values: Sequence[float]) -> float:
    return float(np.std(values, ddof=1)) if len(values) > 1 else 0.0


def jackknife_error(left_out: np.ndarray) -> float:
    return float(np.sqrt((len(left_out) - 1) * left_out.var()))


def student(observations: int) -> float:
    return float(stdtrit(max(observations - 1, 1), UPPER))


def interval(value: float, left_out: np.ndarray, texts: int) -> list[float]:
    """Where the figure would lie on new texts. Wilson's interval keeps ten right of ten from looking sure."""
    half = student(len(left_out)) * jackknife_error(left_out)
    low, high = map(float, wilson(min(value, 1.0), texts))
    return [max(0.0, min(value - half, low)), min(1.0, max(value + half, high))]


def interval_of_mean(value: float, by_split: Sequence[float]) -> list[float]:
    """Where the mean over all possible splits of these very texts lies."""
    half = student(len(by_split)) * deviation(by_split) / len(by_split) ** 0.5
    return [max(0.0, value - half), min(1.0, value + half)]


def paired(difference: float, left_out: np.ndarray) -> tuple[list[float], float]:
    """The interval of a difference between two methods on the same texts, and its p-value."""
    error, blocks = jackknife_error(left_out), len(left_out)
    half = student(blocks) * error
    p_value = 2 * stdtr(blocks - 1, -abs(difference) / max(error, 1e-6))
    # However alike the blocks, they can prove no more than all of them falling on one side would.
    least_p = 0.5 ** (blocks - 1)
    return [max(-1.0, difference - half), min(1.0, difference + half)], max(float(p_value), least_p)
