"""Judging a name alone, where there are too few to test them together."""

from collections.abc import Sequence

import numpy as np

from classifier.methods.base import Method


def tolerated_error(similarity: np.ndarray, precision: float) -> np.ndarray:
    """The target's own rate for a copy, half of it at a similarity of 0.7, and none with no precedent."""
    return similarity**2 * (1 - precision)


def are_familiar(
    method: Method, texts: Sequence[str], codes: Sequence[str], confidence: np.ndarray, precision: float
) -> np.ndarray:
    """The less a text is like the nearest labelled one with its code, the surer the model must be."""
    similarity = [
        max((each.similarity for each in precedents if each.code == code), default=0.0)
        for code, precedents in zip(codes, method.precedents_of(texts, codes), strict=True)
    ]
    return 1 - confidence <= tolerated_error(np.array(similarity), precision)
