"""Which texts are held out to teach the reranker, and the nonsense that teaches it to doubt."""

from collections.abc import Sequence

import numpy as np

from classifier.examples import TrainingSet

FOLDS = 6
FEWEST_TO_CHECK = 12
ENOUGH_CHECKED = 8000
"""Folds are held out until so many texts have been; the reranker and the threshold gain little from more."""
LARGEST_FOLD = 24_000
NONSENSE_SHARE, MOST_NONSENSE = 0.04, 100


def folds_to_check(data: TrainingSet) -> list[np.ndarray]:
    if len(data) < FEWEST_TO_CHECK:
        return []
    # A small set is retrained often, and each fold costs a pass over the whole rubricator.
    count = max(FOLDS if len(data) > 200 else 3, len(data) // LARGEST_FOLD)
    return data.folds_to_hold_out(count, ENOUGH_CHECKED)


def nonsense_like(texts: Sequence[str]) -> list[str]:
    """A few of the texts with their letters shuffled."""
    random = np.random.default_rng(0)
    count = min(int(NONSENSE_SHARE * len(texts)) + 1, MOST_NONSENSE)
    chosen = (texts[row][: random.integers(8, 60)] for row in random.integers(len(texts), size=count))
    return ["".join(random.permutation(list(text))) for text in chosen]
