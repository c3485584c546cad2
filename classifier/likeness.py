"""How alike two names are: the cosine of their stems, weighted by rarity and by place."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from math import log, sqrt
from zlib import crc32

import numpy as np
from scipy import sparse

from classifier.text import get_language

COLUMNS = 2**20
CHARACTERS, AT_A_GLANCE = 2000, 300
LETTERS = re.compile(r"[^\W\d_]{2,}")
LEAST_LIKENESS = 0.2
DIGITS_WEIGHT = 0.25
LEAD_WEIGHT = 0.5
"""The first word's extra weight, since the head noun tends to lead; it fades along the name."""


class Likeness:
    """Stems are hashed, so vectors made at any time can be compared, whatever words they bring."""

    def __init__(self, language: str, sample: Sequence[str]) -> None:
        self.language = get_language(language)
        stems = (set(self.language.stems(self._words(text))) for text in sample)
        self.texts_with = Counter(chain.from_iterable(stems))
        self.sample_size = len(sample)

    def vectors(self, texts: Sequence[str]) -> sparse.csr_array:
        """A row of unit length for each text."""
        number: dict[str, int] = {}
        rows = [[number.setdefault(word, len(number)) for word in self._words(text)] for text in texts]
        stems = self.language.stems(list(number))
        column = np.array([crc32(stem.encode(errors="replace")) % COLUMNS for stem in stems], np.int32)
        weight = np.array([self._weight(stem) for stem in stems], np.float32)

        words = np.fromiter(chain.from_iterable(rows), np.int32)
        starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        place = np.arange(len(words)) - np.repeat(starts[:-1], np.diff(starts))
        values = (weight[words] * (1 + LEAD_WEIGHT / (1 + place))).astype(np.float32)
        matrix = sparse.csr_array((values, column[words], starts), shape=(len(texts), COLUMNS))
        matrix.sum_duplicates()
        matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
        return matrix

    def _words(self, text: str) -> list[str]:
        return [
            word for word in self.language.words(text[:CHARACTERS]) if word not in self.language.stop_words
        ]

    def _weight(self, stem: str) -> float:
        rarity = log(2 + self.sample_size / (3 + self.texts_with[stem]))
        return rarity if stem.isalpha() else rarity * DIGITS_WEIGHT


class StemIndex:
    """Texts' vectors, turned so that a comparison visits only the texts that share a stem."""

    def __init__(self, vectors: sparse.csr_array) -> None:
        # The last stands for every stem that none of these texts has.
        self.stems = np.append(np.unique(vectors.indices), COLUMNS)
        self.by_stem = self._narrowed(vectors).T.tocsr()

    def likenesses(self, vectors: sparse.csr_array) -> sparse.csr_array:
        """A row for each of these vectors, and a column for each text."""
        return self._narrowed(vectors) @ self.by_stem

    def _narrowed(self, vectors: sparse.csr_array) -> sparse.csr_array:
        places = np.searchsorted(self.stems, vectors.indices).astype(np.int32)
        places[self.stems[places] != vectors.indices] = len(self.stems) - 1
        shape = (vectors.shape[0], len(self.stems))
        return sparse.csr_array((vectors.data, places, vectors.indptr), shape=shape)


def closest(likenesses: sparse.csr_array, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of each row's greatest entries, best first, padded with -1 and 0."""
    near = np.flatnonzero(likenesses.data > LEAST_LIKENESS)
    rows = np.searchsorted(likenesses.indptr, near, side="right") - 1
    # A likeness is below 2, so one key sorts by row and then by falling value.
    near = near[np.argsort(2.0 * rows - likenesses.data[near], kind="stable")]
    place = np.arange(len(near)) - np.searchsorted(rows, rows)
    kept = place < count
    columns, values = np.full((likenesses.shape[0], count), -1), np.zeros((likenesses.shape[0], count))
    columns[rows[kept], place[kept]] = likenesses.indices[near[kept]]
    values[rows[kept], place[kept]] = np.minimum(likenesses.data[near[kept]], 1)
    return columns, values


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    # One corpus mixes alphabets, and a name's key must not change with the project's language.
    return get_language("en" if word.isascii() else "ru").stems([word])[0]


def stems_of(folded: str) -> list[str]:
    return [_stem(word) for word in LETTERS.findall(folded)]


def likeness(first: str, second: str) -> float:
    """Of two folded names, with no sample to learn rarity from. Numbers do not count."""
    one, other = _weights(first[:AT_A_GLANCE]), _weights(second[:AT_A_GLANCE])
    return sum(one[stem] * other[stem] for stem in one.keys() & other.keys())


@lru_cache(maxsize=10_000)
def _weights(folded: str) -> dict[str, float]:
    # Early words count more: the noun that says what the thing is tends to lead.
    weights = {stem: 1 / sqrt(place) for place, stem in enumerate(dict.fromkeys(stems_of(folded)), 1)}
    length = sqrt(sum(weight**2 for weight in weights.values()))
    return {stem: weight / length for stem, weight in weights.items()}
