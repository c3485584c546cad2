"""Features that span several words. Each kind gives tokens, and the hash of the feature that ends at each."""

from functools import cached_property

import numpy as np

from classifier.methods.default.hashes import Letters, mixed
from classifier.methods.default.words import EXCEPT, LAST, NUMBER, ReadTexts

Found = tuple[np.ndarray, np.ndarray]

WEIGHTS = np.array([1.0, 0.6, 0.6, 0.5, 1.5], np.float32)
"""In the order of `Pairs.every_kind`."""
HEAD_REACH = 12
INITIALS = (2, 3, 4)


class Pairs:
    def __init__(self, reading: ReadTexts, stems: np.ndarray) -> None:
        self.reading = reading
        self.stems = stems[reading.tokens.words]
        self.kinds = reading.kinds[reading.tokens.words]
        self.texts = np.repeat(np.arange(len(reading.tokens.heads)), np.diff(reading.tokens.starts))

    def every_kind(self) -> list[Found]:
        return [self.neighbours(), self.with_head(), self.with_marks(), self.initials(), self.short_words()]

    def neighbours(self) -> Found:
        worded = np.flatnonzero(self.kinds <= EXCEPT)
        same = self.texts[worded[1:]] == self.texts[worded[:-1]]
        return self._pairs(worded[:-1][same], worded[1:][same])

    def with_head(self) -> Found:
        heads = self.reading.tokens.heads[self.texts[self._named]]
        near = (heads >= 0) & (heads != self._named) & (self._named < heads + HEAD_REACH)
        return self._pairs(heads[near], self._named[near])

    def with_marks(self) -> Found:
        """Punctuation tells who wrote a text, and which catalogue a name came from."""
        greater = np.maximum(self.kinds[1:], self.kinds[:-1])
        before = np.flatnonzero((greater > EXCEPT) & (greater < LAST))
        return self._pairs(before, before + 1)

    def initials(self) -> Found:
        """The first letters of a text's first words hash as the short word that they spell."""
        named, texts = self._named, self.texts[self._named]
        openers = np.flatnonzero(np.diff(texts, prepend=-1))
        firsts = self._letters.points[np.flatnonzero(np.diff(self._letters.owners, prepend=-1))]
        letters = firsts[self.reading.tokens.words[named]]
        rolling, tokens, hashes = letters[openers], [], []
        for size in INITIALS:
            ends = np.minimum(openers + size - 1, len(named) - 1)
            rolling = mixed(rolling, letters[ends])
            whole = (texts[ends] == texts[openers]) & (ends == openers + size - 1)
            tokens.append(named[ends[whole]])
            hashes.append(rolling[whole])
        return np.concatenate(tokens), np.concatenate(hashes)

    def short_words(self) -> Found:
        """Words that may be initials: «СРК» for «синдром раздражённого кишечника»."""
        points, owners = self._letters
        lengths = np.bincount(owners)
        hashes = np.zeros(len(lengths), np.uint64)
        for size in INITIALS:
            short = lengths[owners] == size
            hashes[lengths == size] = Letters(points[short], owners[short]).grams(size)[0]
        found = hashes[self.reading.tokens.words[self._named]]
        return self._named[found > 0], found[found > 0]

    def _pairs(self, before: np.ndarray, after: np.ndarray) -> Found:
        # «Стол письменный» and «письменный стол» are one pair.
        left, right = self.stems[before], self.stems[after]
        return after, mixed(np.minimum(left, right), np.maximum(left, right))

    @cached_property
    def _named(self) -> np.ndarray:
        return np.flatnonzero(self.kinds < NUMBER)

    @cached_property
    def _letters(self) -> Letters:
        return Letters.of(self.reading.words)
