"""The decision rule, W₊ − k·W₋ > 0, for many sets of weights at once.

A set of weights is a column: one value for each term of the lexicon (a word's weight, a modifier's
percentage or a negation's shift), and then k.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from classifier.dictionary import Polarity
from classifier.methods.lexicon.mentions import Hit, Terms
from classifier.methods.terms import Counts

DIRECTION = {Polarity.AMPLIFIER: 1, Polarity.DIMINISHER: -1}


class Occurrences:
    """Texts by the distinct (word, modifier, negation) triples found in them."""

    def __init__(self, lexicon: Terms, hits: Iterable[Sequence[Hit]]) -> None:
        counts = Counts.of([f"{hit.word} {hit.modifier} {hit.negation}" for hit in text] for text in hits)
        triples = np.array([term.split() for term in counts.terms], dtype=np.int64).reshape(-1, 3)
        self.matrix: sparse.csr_array = counts.matrix
        self.words, self.modifiers, self.negations = triples.T
        # The last place serves -1, which stands for no modifier.
        directions = np.array(
            [DIRECTION.get(polarity, 0) for polarity in lexicon.polarities] + [0], np.float32
        )
        self.directions = directions[self.modifiers, None]
        self.positive = np.array([lexicon.polarities[word] == Polarity.POSITIVE for word in self.words], bool)

    def strengths(self, weights: np.ndarray) -> np.ndarray:
        """What each triple adds to the sum of its word's own side."""
        modified = weights[self.words] * (1 + self.directions * weights[self.modifiers] / 100)
        return modified - weights[self.negations] * (self.negations >= 0)[:, None]

    def sums(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """W₊ and W₋: texts by sets of weights."""
        strengths, positive = self.strengths(weights), self.positive[:, None]
        return self.matrix @ (strengths * positive), self.matrix @ (strengths * ~positive)

    def margins(self, weights: np.ndarray) -> np.ndarray:
        return self.matrix @ (self.strengths(weights) * np.where(self.positive[:, None], 1, -weights[-1]))


class Fitness:
    """Macro-F1, averaged over folds of the training texts."""

    def __init__(self, occurrences: Occurrences, positive_share: np.ndarray, folds: np.ndarray) -> None:
        self.occurrences = occurrences
        in_fold = (folds == np.unique(folds)[:, None]).astype(np.float32)
        self.positives, self.negatives = in_fold * positive_share, in_fold * (1 - positive_share)

    def __call__(self, weights: np.ndarray) -> np.ndarray:
        said_positive = (self.occurrences.margins(weights) > 0).astype(np.float32)
        true_positive, false_positive = self.positives @ said_positive, self.negatives @ said_positive
        true_negative = self.negatives.sum(axis=1, keepdims=True) - false_positive
        wrong = self.positives.sum(axis=1, keepdims=True) - true_positive + false_positive
        f1 = [(2 * right + 1e-9) / (2 * right + wrong + 1e-9) for right in (true_positive, true_negative)]
        return np.mean(f1, axis=(0, 1))
