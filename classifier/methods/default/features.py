"""Counts of stems, word pairs and character n-grams, each feature known by a 64-bit key."""

from typing import NamedTuple

import numpy as np

from classifier.compiled import lean_kernel
from classifier.methods.default import pairs
from classifier.methods.default.hashes import Letters, mixed, spell
from classifier.methods.default.words import FUNCTION, NUMBER, ReadTexts, Tokens
from classifier.rows import Rows

STEMS, PAIRS, GRAMS = range(3)
"""Blocks of features. A key's top two bits are its block, so that sorted keys keep each block together."""
BLOCK_SHIFT = np.uint64(62)
GRAM_SIZES = 3, 4

PLAIN, AS_HEAD, EXCLUDED = range(3)
"""A stem is another feature where it names the thing, and another where the text excludes it."""


class Parts(NamedTuple):
    """The features of a reading, each numbered by its place among the sorted keys."""

    stems: np.ndarray
    """Words by the three forms of a stem."""
    gram_starts: np.ndarray
    grams: np.ndarray
    pairs: np.ndarray
    """Tokens by kinds of pair; -1 for none."""


class FeatureCounts(NamedTuple):
    keys: np.ndarray
    rows: Rows
    stems: np.ndarray
    """Each word's stem among the keys."""
    signatures: np.ndarray


def keys_of(hashes: np.ndarray, block: int) -> np.ndarray:
    return (hashes >> np.uint64(2)) | (np.uint64(block) << BLOCK_SHIFT)


def count_features(reading: ReadTexts) -> FeatureCounts:
    tokens = reading.tokens
    stems, signatures = spell(reading.stems, exact=reading.kinds == NUMBER)
    grams, owners = Letters.of(reading.words, " ", " ").grams(*GRAM_SIZES)
    spelt = reading.kinds[owners] <= FUNCTION
    pair_tokens, pair_hashes = zip(*pairs.Pairs(reading, stems).every_kind(), strict=True)
    every = [
        keys_of(stems, STEMS),
        keys_of(mixed(stems, np.uint64(AS_HEAD)), PAIRS),
        keys_of(mixed(stems, np.uint64(EXCLUDED)), STEMS),
        keys_of(grams[spelt], GRAMS),
        *(keys_of(hashes, PAIRS) for hashes in pair_hashes),
    ]
    keys, inverse = np.unique(np.concatenate(every), return_inverse=True)
    numbers = np.split(inverse.astype(np.int32), np.cumsum([len(part) for part in every[:-1]]))
    gram_counts = np.bincount(owners[spelt], minlength=len(stems))
    pair_at = np.full((len(tokens.words), len(pair_tokens)), -1, np.int32)
    for kind, (at, features) in enumerate(zip(pair_tokens, numbers[4:], strict=True)):
        pair_at[at, kind] = features
    parts = Parts(np.stack(numbers[:3], axis=1), np.append(0, np.cumsum(gram_counts)), numbers[3], pair_at)
    room = int(gram_counts[tokens.words].sum()) + sum(map(len, pair_tokens)) + 2 * len(tokens.words)
    rows = Rows.empty(len(tokens.heads), room)
    _count(tokens, parts, pairs.WEIGHTS, np.full(len(keys), -1, np.int32), rows)
    return FeatureCounts(keys, rows.filled(), numbers[0], signatures)


@lean_kernel
def _count(tokens: Tokens, parts: Parts, pair_weights: np.ndarray, places: np.ndarray, rows: Rows) -> None:
    columns, values = rows.columns, rows.values

    def add(feature: int, weight: float, first: int, used: int) -> int:
        if places[feature] >= first:
            values[places[feature]] += weight
            return used
        places[feature], columns[used], values[used] = used, feature, weight
        return used + 1

    used = 0
    for text in range(len(tokens.heads)):
        first = used
        for at in range(tokens.starts[text], tokens.starts[text + 1] - 1):
            word, weight = tokens.words[at], tokens.weights[at]
            used = add(parts.stems[word, EXCLUDED if weight < 0 else PLAIN], abs(weight), first, used)
            if weight < 0:
                continue
            if at == tokens.heads[text]:
                used = add(parts.stems[word, AS_HEAD], 1.0, first, used)
            for kind in range(len(pair_weights)):
                if parts.pairs[at, kind] >= 0:
                    used = add(parts.pairs[at, kind], weight * pair_weights[kind], first, used)
            for gram in range(parts.gram_starts[word], parts.gram_starts[word + 1]):
                used = add(parts.grams[gram], weight, first, used)
        rows.starts[text + 1] = used
