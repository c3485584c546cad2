"""The features seen in training, and the weighting of counts by how rare each feature is."""

from typing import NamedTuple, Self

import numpy as np

from classifier.compiled import lean_kernel
from classifier.methods.default.alignment import MOST_WORDS, Phrases
from classifier.methods.default.features import BLOCK_SHIFT, GRAMS, FeatureCounts
from classifier.methods.default.words import FUNCTION, NUMBER, ReadTexts, Tokens
from classifier.rows import Rows

BLOCK_SHARES = np.array([0.27, 0.21, 0.52], np.float32)
"""Of a vector's squared length: stems, pairs, n-grams."""


class Encoded(NamedTuple):
    """Texts in the three forms in which they are compared."""

    vectors: Rows
    """TF-IDF."""
    flat: Rows
    """Stems and pairs alone, all of one weight. IDF would drown a common word that is the telling one."""
    phrases: Phrases
    unknown_things: np.ndarray
    """Which texts name a thing never seen and then relate it to others, as «stand for a computer» does."""

    def part(self, span: slice) -> "Encoded":
        return Encoded(
            self.vectors.part(span), self.flat.part(span), self.phrases.part(span), self.unknown_things[span]
        )

    def take(self, rows: np.ndarray) -> "Encoded":
        phrases = Phrases(self.phrases.words.take(rows), self.phrases.signatures)
        return Encoded(self.vectors.take(rows), self.flat.take(rows), phrases, self.unknown_things[rows])


class FeatureTable(NamedTuple):
    keys: np.ndarray
    idf: np.ndarray
    """One more than the keys: the last is that of a feature never seen."""

    @classmethod
    def of(cls, counts: FeatureCounts) -> Self:
        frequency = np.zeros(len(counts.keys) + 1, np.int64)
        np.add.at(frequency, counts.rows.columns, 1)
        idf = 1 + np.log((counts.rows.size + 1) / (frequency + 1))
        seen = frequency[:-1] > 0
        return cls(counts.keys[seen], idf[np.append(seen, True)].astype(np.float32))

    @property
    def size(self) -> int:
        return len(self.keys)

    @property
    def grams_start(self) -> int:
        return int(np.searchsorted(self.keys, np.uint64(GRAMS) << BLOCK_SHIFT))

    def encode(self, reading: ReadTexts, counts: FeatureCounts) -> Encoded:
        """The counts are overwritten: on a large set they are the biggest thing in memory."""
        places = np.searchsorted(self.keys, counts.keys)
        places[self.keys[np.minimum(places, self.size - 1)] != counts.keys] = -1
        idf, blocks = self.idf[places], (counts.keys >> BLOCK_SHIFT).astype(np.uint8)
        vectors, tokens = counts.rows, reading.tokens
        flat = Rows.empty(vectors.size, len(vectors.values))
        _to_unit_vectors(
            vectors, flat, places.astype(np.int32), idf, blocks, BLOCK_SHARES, np.empty(3, np.float32)
        )
        words = Rows.empty(vectors.size, len(tokens.words))
        _to_phrases(tokens, np.where(reading.kinds <= NUMBER, idf[counts.stems], 0), words)
        head, following = tokens.words[tokens.heads], tokens.words[tokens.heads + 1]
        unknown = (
            (tokens.heads >= 0) & (places[counts.stems[head]] < 0) & (reading.kinds[following] == FUNCTION)
        )
        return Encoded(vectors.filled(), flat.filled(), Phrases(words.filled(), counts.signatures), unknown)


@lean_kernel
def _to_unit_vectors(
    rows: Rows,
    flat: Rows,
    places: np.ndarray,
    idf: np.ndarray,
    blocks: np.ndarray,
    shares: np.ndarray,
    scales: np.ndarray,
) -> None:
    """Unseen features are dropped only after they have counted in the length, so a strange text stays far."""
    used, flat_used, first = 0, 0, rows.starts[0]
    for text in range(len(rows.starts) - 1):
        last, worded = rows.starts[text + 1], 0
        for block in range(len(scales)):
            scales[block] = 1e-9
        for at in range(first, last):
            count, feature = rows.values[at], rows.columns[at]
            rows.values[at] = (count if count <= 1 else 1 + np.log(count)) * idf[feature]
            scales[blocks[feature]] += rows.values[at] * rows.values[at]
            worded += blocks[feature] != GRAMS
        for block in range(len(scales)):
            scales[block] = np.sqrt(shares[block] / scales[block])
        for at in range(first, last):
            place, block = places[rows.columns[at]], blocks[rows.columns[at]]
            if place >= 0:
                rows.columns[used], rows.values[used] = place, rows.values[at] * scales[block]
                used += 1
                if block != GRAMS:
                    flat.columns[flat_used], flat.values[flat_used] = place, 1 / np.sqrt(worded)
                    flat_used += 1
        rows.starts[text + 1], flat.starts[text + 1], first = used, flat_used, last


@lean_kernel
def _to_phrases(tokens: Tokens, importance: np.ndarray, words: Rows) -> None:
    """Each text's first meaningful words, its head first, with weights that sum to 1."""
    used = 0
    for text in range(len(tokens.heads)):
        first, total = used, 0.0
        for at in range(tokens.starts[text], tokens.starts[text + 1]):
            word, weight = tokens.words[at], tokens.weights[at]
            if importance[word] > 0 and used - first < MOST_WORDS:
                place = first if at == tokens.heads[text] else used
                words.columns[used], words.values[used] = words.columns[place], words.values[place]
                words.columns[place] = word
                words.values[place] = weight * importance[word] * (1 if weight > 0 else 0.5)
                total += abs(words.values[place])
                used += 1
        for at in range(first, used):
            words.values[at] /= total
        words.starts[text + 1] = used
