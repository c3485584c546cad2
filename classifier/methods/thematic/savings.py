"""Levels 4 and 5 of the compiled distance: what matching two words saves against leaving both orphans.

That does not depend on where the words stand, so it is worked out once for a text and a word of the examples.
"""

from typing import NamedTuple, Self

import numpy as np

from classifier.compiled import kernel
from classifier.methods.thematic.leaves import CLOSE_WORDS, Leaves
from classifier.methods.thematic.parser import MOST_WORDS

MOST_DISTINCT_WORDS = 2 * MOST_WORDS
"""Each word of a text may have a homonym."""


class Settings(NamedTuple):
    decay: float
    threshold: float
    penalty: float
    core_weight: float


class Savings(NamedTuple):
    """Room for the work on one text at a time."""

    table: np.ndarray
    """The examples' words by the text's. Row 0 stays zero, for all that have nothing in common with it."""
    row_of_word: np.ndarray
    column_of_word: np.ndarray
    asked_by: np.ndarray
    """The text for which each word's row was last worked out."""
    leaves: np.ndarray
    """The text's leaves: word, close word, topic, and the next leaf with that topic."""
    first_leaf_of_topic: np.ndarray
    sums: np.ndarray

    @classmethod
    def room(cls, own: Leaves, other: Leaves, examples_per_text: int) -> Self:
        words = len(other.weights)
        most_leaves = np.diff(own.topics_of_close[own.close_of_word]).max(initial=0)
        return cls(
            table=np.zeros((2 + min(words, examples_per_text * MOST_DISTINCT_WORDS), MOST_DISTINCT_WORDS)),
            row_of_word=np.zeros(words, np.int64),
            column_of_word=np.zeros(len(own.weights), np.int64),
            asked_by=np.full(words, -1),
            leaves=np.empty((MOST_DISTINCT_WORDS * most_leaves, 4), np.int64),
            first_leaf_of_topic=np.full(1 + max(own.topics.max(initial=0), other.topics.max(initial=0)), -1),
            sums=np.zeros((MOST_DISTINCT_WORDS, CLOSE_WORDS + 1)),
        )


@kernel
def joined(one: float, resistance: float, other: float, other_resistance: float, decay: float) -> float:
    """The closeness of two words whose chains, of closeness `one` and `other`, meet in a third word."""
    if resistance == 0 or other_resistance == 0:
        return one * other
    return decay * one * resistance * other * other_resistance / (resistance + other_resistance)


@kernel
def list_leaves(words: np.ndarray, own: Leaves, savings: Savings) -> np.ndarray:
    """Index a text's leaves by topic, and return the topics."""
    count = 0
    for column, word in enumerate(words):
        savings.column_of_word[word] = column
        for close in range(own.close_of_word[word], own.close_of_word[word + 1]):
            for topic in own.topics[own.topics_of_close[close] : own.topics_of_close[close + 1]]:
                savings.leaves[count] = word, close, topic, savings.first_leaf_of_topic[topic]
                savings.first_leaf_of_topic[topic] = count
                count += 1
    return savings.leaves[:count, 2]


@kernel
def fill_row(
    row: np.ndarray, word: int, own: Leaves, other: Leaves, settings: Settings, savings: Savings
) -> bool:
    """For each of the text's words, the best pair of close words, whose equal topics pair off."""
    row[:] = 0
    saves_any = False
    for close in range(other.close_of_word[word], other.close_of_word[word + 1]):
        first, end = other.topics_of_close[close], other.topics_of_close[close + 1]
        weight = other.weights[word] / (end - first)
        if end - first > 1:
            savings.sums[: len(row)] = 0
        for at in range(first, end):
            leaf = savings.first_leaf_of_topic[other.topics[at]]
            while leaf >= 0:
                own_word, own_close = savings.leaves[leaf, 0], savings.leaves[leaf, 1]
                leaf = savings.leaves[leaf, 3]
                closeness = joined(
                    own.closeness[own_close],
                    own.resistance[own_close],
                    other.closeness[close],
                    other.resistance[close],
                    settings.decay,
                )
                if closeness < settings.threshold:
                    continue
                topics = own.topics_of_close[own_close + 1] - own.topics_of_close[own_close]
                saved = (weight + own.weights[own_word] / topics) * (settings.penalty - (1 - closeness) / 2)
                column = savings.column_of_word[own_word]
                if end - first > 1:
                    branch = own_close - own.close_of_word[own_word]
                    savings.sums[column, branch] += saved
                    saved = savings.sums[column, branch]
                if saved > row[column]:
                    row[column], saves_any = saved, True
    return saves_any
