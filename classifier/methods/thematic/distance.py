"""The distance of `tree.match`, compiled for many pairs of texts.

It counts what a matching saves against leaving every leaf an orphan, since most pairs of words save nothing.
"""

import numpy as np

from classifier.compiled import kernel
from classifier.methods.thematic.assignment import best_total
from classifier.methods.thematic.forest import Forest
from classifier.methods.thematic.leaves import Leaves
from classifier.methods.thematic.parser import MOST_WORDS
from classifier.methods.thematic.savings import Savings, Settings, fill_row, list_leaves


def likeness(
    texts: Forest, own: Leaves, examples: Forest, other: Leaves, pairs: np.ndarray, settings: Settings
) -> np.ndarray:
    """1 − D / (D if nothing matched), between each text and the examples in its row of `pairs` (-1: none)."""
    room = Savings.room(own, other, pairs.shape[1])
    return _likeness(texts, own, examples, other, pairs, Settings(*map(float, settings)), room)


@kernel
def _likeness(
    texts: Forest,
    own: Leaves,
    examples: Forest,
    other: Leaves,
    pairs: np.ndarray,
    settings: Settings,
    savings: Savings,
) -> np.ndarray:
    found = np.zeros(pairs.shape)
    text_orphans, text_excess = _orphan_costs(texts, own.weights, settings)
    example_orphans, example_excess = _orphan_costs(examples, other.weights, settings)
    scratch = np.zeros((2, MOST_WORDS, MOST_WORDS))
    for text in range(len(pairs)):
        words = np.unique(_words_of(texts, text))
        topics = list_leaves(words, own, savings)
        free_row = 1
        for place, example in enumerate(pairs[text]):
            if example < 0 or not len(words):
                continue
            for word in _words_of(examples, example):
                if savings.asked_by[word] != text:
                    saves = fill_row(
                        savings.table[free_row, : len(words)], word, own, other, settings, savings
                    )
                    savings.asked_by[word], savings.row_of_word[word] = text, free_row * saves
                    free_row += saves
            saved = _saved(
                texts, text, text_excess, examples, example, example_excess, settings, savings, scratch
            )
            found[text, place] = saved / (text_orphans[text] + example_orphans[example])
        savings.first_leaf_of_topic[topics] = -1
    return found


@kernel
def _orphan_costs(forest: Forest, weights: np.ndarray, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
    """What each text costs as orphans, with its lightest variants, and how much more each variant would."""
    starts = forest.satellites_of_variant
    totals, excess = np.zeros(len(forest.elements_of_text) - 1), np.zeros(len(starts) - 1)
    for variant in range(len(excess)):
        for at in range(starts[variant], starts[variant + 1]):
            excess[variant] += weights[forest.satellites[at]]
    for text in range(len(totals)):
        for element in range(forest.elements_of_text[text], forest.elements_of_text[text + 1]):
            variants = excess[forest.variants_of_element[element] : forest.variants_of_element[element + 1]]
            lightest = variants.min()
            variants -= lightest
            totals[text] += lightest + settings.core_weight * weights[forest.heads[element]]
    return settings.penalty * totals, settings.penalty * excess


@kernel
def _words_of(forest: Forest, text: int) -> np.ndarray:
    first, end = forest.elements_of_text[text], forest.elements_of_text[text + 1]
    starts, variants = forest.satellites_of_variant, forest.variants_of_element
    satellites = forest.satellites[starts[variants[first]] : starts[variants[end]]]
    return np.concatenate((forest.heads[first:end], satellites))


@kernel
def _saved(
    texts: Forest,
    text: int,
    text_excess: np.ndarray,
    examples: Forest,
    example: int,
    example_excess: np.ndarray,
    settings: Settings,
    savings: Savings,
    scratch: np.ndarray,
) -> float:
    """Levels 1 and 2: assign core elements, and within each pair of them take the best pair of variants."""
    of_elements, of_satellites = scratch[0], scratch[1]
    own_first, own_end = texts.elements_of_text[text], texts.elements_of_text[text + 1]
    other_first, other_end = examples.elements_of_text[example], examples.elements_of_text[example + 1]
    own_starts, other_starts = texts.satellites_of_variant, examples.satellites_of_variant
    for own in range(own_first, own_end):
        for other in range(other_first, other_end):
            best = 0.0
            for variant in range(texts.variants_of_element[own], texts.variants_of_element[own + 1]):
                words = texts.satellites[own_starts[variant] : own_starts[variant + 1]]
                for rival in range(
                    examples.variants_of_element[other], examples.variants_of_element[other + 1]
                ):
                    rivals = examples.satellites[other_starts[rival] : other_starts[rival + 1]]
                    saved = _saved_by_satellites(words, rivals, savings, of_satellites)
                    best = max(best, saved - text_excess[variant] - example_excess[rival])
            row, column = savings.row_of_word[examples.heads[other]], savings.column_of_word[texts.heads[own]]
            of_elements[own - own_first, other - other_first] = (
                best + settings.core_weight * savings.table[row, column]
            )
    return best_total(of_elements, own_end - own_first, other_end - other_first)


@kernel
def _saved_by_satellites(
    words: np.ndarray, rivals: np.ndarray, savings: Savings, scratch: np.ndarray
) -> float:
    """Level 3."""
    rows = 0
    for rival in rivals:
        row = savings.row_of_word[rival]
        if row > 0:
            for column in range(len(words)):
                scratch[rows, column] = savings.table[row, savings.column_of_word[words[column]]]
            rows += 1
    return best_total(scratch, rows, len(words))
