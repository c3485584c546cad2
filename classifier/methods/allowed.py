"""Which codes each text of a batch may get."""

from typing import NamedTuple

import numpy as np

LEAST_LEFT = 0.5


class Allowed(NamedTuple):
    table: np.ndarray
    """Rows of flags, one flag a code."""
    rows: np.ndarray
    """Each text's row."""

    def part(self, span: slice) -> "Allowed":
        return Allowed(self.table, self.rows[span])

    def strike(self, codes: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Forbidden codes give way to padding, and the others share their probability.

        It at most doubles, so a model that believes in a forbidden code is not made sure of another.
        """
        kept = self.table[self.rows[:, None], codes] & (codes >= 0)
        if kept.all():
            return codes, chances
        left = 1 - (chances * ~kept).sum(axis=1, keepdims=True)
        chances = np.minimum(chances * kept / np.maximum(left, LEAST_LEFT), 1)
        places = np.arange(len(codes))[:, None], np.argsort(~kept, axis=1, kind="stable")
        return np.where(kept, codes, -1)[places], chances[places]
