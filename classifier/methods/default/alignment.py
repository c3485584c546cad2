"""Word-by-word comparison of two names, forgiving of endings, typos and cut words."""

from typing import NamedTuple

import numpy as np

from classifier.compiled import lean_kernel
from classifier.methods.default.intrinsics import bits_set, prefetch
from classifier.rows import Rows

MOST_WORDS = 24
CHANCE_OVERLAP = np.float32(0.4)
"""Two spellings that share no more than this are unrelated."""

COVERED = 0  # how much of the text the other name covers
USED = 1  # how much of the other name the text uses
COVERED_SO_FAR = 2  # how much of the text this name and those before it in the list cover together
HEAD_COVERED, HEAD_USED = 3, 4
CONFLICT = 5  # how much one of them excludes of what the other says
LEFT_OVER = 6  # the weightiest word of the other name that the text lacks
MEASURE_NAMES = "covered", "used", "covered_so_far", "head_covered", "head_used", "conflict", "left_over"
MEASURES = len(MEASURE_NAMES)


class Phrases(NamedTuple):
    words: Rows
    """Each text's words, head first, with their shares of its meaning; negative for an excluded word."""
    signatures: np.ndarray

    def part(self, span: slice) -> "Phrases":
        return Phrases(self.words.part(span), self.signatures)


def compare(texts: Phrases, others: Phrases, lists: np.ndarray) -> np.ndarray:
    """The measures of each text against its lists of others (texts by lists by places, padded with -1)."""
    results = np.zeros((*lists.shape, MEASURES), np.float32)
    scratch = np.zeros((4, MOST_WORDS), np.float32), np.zeros((2, MOST_WORDS), np.uint64)
    _compare(texts, others, np.ascontiguousarray(lists, np.int32), *scratch, results)
    return results


def likeness(results: np.ndarray) -> np.ndarray:
    return np.sqrt(results[..., COVERED] * results[..., USED])


@lean_kernel
def _compare(
    texts: Phrases,
    others: Phrases,
    lists: np.ndarray,
    scratch: np.ndarray,
    own: np.ndarray,
    results: np.ndarray,
) -> None:
    best, best_so_far, sizes, shares = scratch[0], scratch[1], scratch[2], scratch[3]
    (starts, words, weights), signatures = others
    for text in range(len(lists)):
        for group in range(lists.shape[1]):
            for other in lists[text, group]:
                prefetch(words, starts[other])
                prefetch(weights, starts[other])
        first = texts.words.starts[text]
        length = texts.words.starts[text + 1] - first
        for word in range(length):
            for half in range(2):
                own[half, word] = texts.signatures[texts.words.columns[first + word], half]
            sizes[word] = bits_set(own[0, word]) + bits_set(own[1, word])
            shares[word] = texts.words.values[first + word]
        for group in range(lists.shape[1]):
            for place in range(lists.shape[2]):
                other, result = lists[text, group, place], results[text, group, place]
                for at in range(starts[other], starts[other + 1] if other >= 0 else starts[other]):
                    low, high = signatures[words[at], 0], signatures[words[at], 1]
                    size, nearest = np.float32(np.int32(bits_set(low) + bits_set(high))), np.float32(0)
                    for word in range(length):
                        shared = np.int32(bits_set(low & own[0, word]) + bits_set(high & own[1, word]))
                        beyond_chance = np.float32(2 * shared) - CHANCE_OVERLAP * (size + sizes[word])
                        if beyond_chance > 0:
                            close = beyond_chance / ((np.float32(1) - CHANCE_OVERLAP) * (size + sizes[word]))
                            if weights[at] * shares[word] < 0:
                                result[CONFLICT] += close * abs(shares[word])
                            else:
                                nearest, best[word] = max(nearest, close), max(best[word], close)
                    result[USED] += nearest * abs(weights[at])
                    result[LEFT_OVER] = max(result[LEFT_OVER], (np.float32(1) - nearest) * weights[at])
                    if at == starts[other]:
                        result[HEAD_USED] = nearest
                result[HEAD_COVERED] = best[0]
                covered = so_far = np.float32(0)
                for word in range(length):
                    best_so_far[word] = max(best_so_far[word], best[word]) if place else best[word]
                    covered += best[word] * abs(shares[word])
                    so_far += best_so_far[word] * abs(shares[word])
                    best[word] = 0
                result[COVERED], result[COVERED_SO_FAR] = covered, so_far
