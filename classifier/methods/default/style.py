"""How a document is written: the frequencies of its commonest character pairs and triples, as they stand."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from classifier.compiled import spans
from classifier.methods.default.hashes import Letters

BUCKET_BITS = 20
GRAMS = 4000
LONGEST = 20_000
RIDGE = 0.3


def buckets_of(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    hashes, owners = Letters.of([text[:LONGEST] for text in texts], " ", " ").grams(2, 3)
    return (hashes >> np.uint64(64 - BUCKET_BITS)).astype(np.int32), owners


class Style(NamedTuple):
    buckets: np.ndarray
    mean: np.ndarray
    scale: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        totals = np.zeros(1 << BUCKET_BITS, np.int64)
        for span in spans(len(texts), 128):
            np.add.at(totals, buckets_of(texts[span])[0], 1)
        buckets = np.argsort(-totals, kind="stable")[: min(GRAMS, np.count_nonzero(totals))]
        roots = cls(buckets, np.zeros(1, np.float32), np.ones(1, np.float32)).measure(texts)
        scale = 1 / (roots.std(axis=0) + 1e-4) / np.float32(len(buckets) ** 0.5)
        return cls(buckets, roots.mean(axis=0), scale)

    def measure(self, texts: Sequence[str]) -> np.ndarray:
        """Square roots of relative frequencies, standardised."""
        width = len(self.buckets) + 1
        columns = np.full(1 << BUCKET_BITS, width - 1, np.int16)
        columns[self.buckets] = np.arange(width - 1)
        roots = np.empty((len(texts), width - 1), np.float32)
        for span in spans(len(texts), 128):
            buckets, owners = buckets_of(texts[span])
            cells = np.bincount(owners * width + columns[buckets], minlength=len(roots[span]) * width)
            counts = cells.reshape(-1, width)
            roots[span] = np.sqrt(counts[:, :-1] / counts.sum(axis=1, keepdims=True))
        return (roots - self.mean) * self.scale


def ridge_weights(measures: np.ndarray, products: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Ridge regression in its dual form; `products` is `measures @ measures.T`."""
    system = products + RIDGE * np.eye(len(products), dtype=np.float32)
    return measures.T @ np.linalg.solve(system, targets - targets.mean(axis=0))
