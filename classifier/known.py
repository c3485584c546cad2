"""Texts whose labels agree, so that no method need guess them."""

from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Self

import numpy as np

from classifier.examples import TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.text.identity import fold


def digests_of(folded: Iterable[str]) -> np.ndarray:
    parts = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in folded)
    return np.frombuffer(b"".join(parts), dtype="<u8")


@dataclass(frozen=True)
class KnownTexts:
    digests: np.ndarray
    """Of the folded texts, sorted. They load far faster than a dict of strings."""
    positions: np.ndarray

    @classmethod
    def of(cls, data: TrainingSet, hierarchy: Hierarchy) -> Self:
        positions = data.commonest()
        rows = np.flatnonzero((np.diff(data.shares.indptr) == 1) & hierarchy.current[positions])
        digests = digests_of(fold(data.texts[row]) for row in rows)
        order = np.argsort(digests)
        return cls(digests[order], positions[rows][order])

    def find(self, folded: list[str]) -> np.ndarray:
        """Each text's code by position, or -1."""
        if not len(self.digests):
            return np.full(len(folded), -1)
        wanted = digests_of(folded)
        places = np.searchsorted(self.digests, wanted) % len(self.digests)
        return np.where(self.digests[places] == wanted, self.positions[places], -1)
