"""64-bit hashes of words and their n-grams, computed for a whole batch of words at once."""

from typing import NamedTuple, Self

import numpy as np

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def mixed(first: np.ndarray, second: np.ndarray | np.uint64) -> np.ndarray:
    product = (first * MULTIPLIER + second) * MULTIPLIER
    return product ^ (product >> np.uint64(29))


class Letters(NamedTuple):
    """The code points of many words in a row, and the word that each belongs to."""

    points: np.ndarray
    owners: np.ndarray

    @classmethod
    def of(cls, words: list[str], before: str = "", after: str = "") -> Self:
        joined = before + (after + before).join(words) + after
        points = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
        lengths = np.fromiter(map(len, words), np.int64, len(words)) + len(before + after)
        return cls(points, np.repeat(np.arange(len(words)), lengths))

    def grams(self, *sizes: int) -> tuple[np.ndarray, np.ndarray]:
        """The hash of every n-gram that lies within one word, and that word, in the words' order."""
        hashes = np.zeros((len(self.points), len(sizes)), np.uint64)
        whole = np.zeros(hashes.shape, bool)
        rolling = self.points
        for size in range(2, max(sizes) + 1):
            rolling = mixed(rolling[:-1], self.points[size - 1 :])
            if size in sizes:
                places = slice(len(rolling)), sizes.index(size)
                hashes[places], whole[places] = (
                    rolling,
                    self.owners[: len(rolling)] == self.owners[size - 1 :],
                )
        found = np.flatnonzero(whole)
        return hashes.ravel()[found], self.owners[found // len(sizes)]


def spell(stems: list[str], exact: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each stem's hash, and its signature: 128 bits set by its trigrams, which like spellings share.

    The bits of an `exact` stem come from all of it at once: 250 is no nearer to 2500 than to 7.
    """
    hashes, owners = Letters.of(stems, before="  ").grams(3)
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    places = (np.arange(len(owners)) - firsts[owners]).astype(np.uint64)
    whole = np.add.reduceat(mixed(hashes, places), firsts)
    bits = np.where(exact[owners], mixed(whole[owners], places), hashes) >> np.uint64(57)
    ones = np.uint64(1) << (bits & np.uint64(63))
    halves = [np.bitwise_or.reduceat(ones * (bits >> np.uint64(6) == half), firsts) for half in (0, 1)]
    return whole, np.stack(halves, axis=1)
