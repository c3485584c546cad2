"""A text's AND-OR tree, and the least costly consistent matching of two trees.

This is the definition, and it serves explanations. `distance` computes the same for many pairs at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from classifier.methods.thematic.forest import Forest
from classifier.methods.thematic.leaves import Leaves
from classifier.methods.thematic.savings import Settings, joined


class NameLevel(Enum):
    """Only nodes of one level are matched."""

    CORE = auto()
    ELEMENT = auto()
    """A core word together with its variants."""
    VARIANTS = auto()
    SATELLITES = auto()
    CLOSE_WORDS = auto()
    TOPICS = auto()


OR_LEVELS = (NameLevel.VARIANTS, NameLevel.CLOSE_WORDS)
REMEMBERED_PAIRS = 8192


@dataclass(frozen=True)
class Leaf:
    topic: int
    weight: float
    closeness: float = 1.0
    """Between the word of the text and the close word that has the topic."""
    resistance: float = 0.0
    level = None

    @property
    def topics(self) -> frozenset[int]:
        return frozenset([self.topic])


@dataclass(frozen=True, eq=False)
class NameBranch:
    level: NameLevel
    children: tuple["NameBranch | Leaf", ...]

    @cached_property
    def topics(self) -> frozenset[int]:
        return frozenset().union(*(child.topics for child in self.children))

    @cached_property
    def weight(self) -> float:
        """What it weighs as an orphan."""
        weights = [child.weight for child in self.children]
        return min(weights) if self.level in OR_LEVELS else sum(weights)


class Matching(NamedTuple):
    distance: float
    children: tuple[tuple[int, int, "Matching"], ...] = ()
    """Which child of one node goes with which of the other."""


def tree_of(forest: Forest, text: int, leaves: Leaves, core_weight: float) -> NameBranch:
    """Equal subtrees are one object, so that `match` solves each pair of them once."""

    @cache
    def close_words(word: int, importance: float) -> NameBranch:
        return NameBranch(
            NameLevel.CLOSE_WORDS,
            tuple(
                topics(close, importance * leaves.weights[word])
                for close in _under(leaves.close_of_word, word)
            ),
        )

    def topics(close: int, weight: float) -> NameBranch:
        own = leaves.topics[_under(leaves.topics_of_close, close)].tolist()
        chain = leaves.closeness[close], leaves.resistance[close]
        return NameBranch(NameLevel.TOPICS, tuple(Leaf(topic, weight / len(own), *chain) for topic in own))

    @cache
    def satellites(*words: int) -> NameBranch:
        return NameBranch(NameLevel.SATELLITES, tuple(close_words(word, 1) for word in words))

    def element(at: int) -> NameBranch:
        lists = (_under(forest.satellites_of_variant, one) for one in _under(forest.variants_of_element, at))
        variants = NameBranch(
            NameLevel.VARIANTS, tuple(satellites(*forest.satellites[places]) for places in lists)
        )
        return NameBranch(NameLevel.ELEMENT, (close_words(forest.heads[at], core_weight), variants))

    return NameBranch(NameLevel.CORE, tuple(map(element, _under(forest.elements_of_text, text))))


def leaf_closeness(one: Leaf, other: Leaf, settings: Settings) -> float:
    """0 for leaves that may not be matched."""
    closeness = joined(one.closeness, one.resistance, other.closeness, other.resistance, settings.decay)
    return closeness if one.topic == other.topic and closeness >= settings.threshold else 0.0


@lru_cache(REMEMBERED_PAIRS)
def match(one: NameBranch | Leaf, other: NameBranch | Leaf, settings: Settings) -> Matching:
    """D = Σ distances + orphans × penalty, each leaf counting by its weight."""
    unmatched = Matching(settings.penalty * (one.weight + other.weight))
    if one.level != other.level or one.topics.isdisjoint(other.topics):
        return unmatched
    found = [unmatched]
    if isinstance(one, Leaf) and isinstance(other, Leaf):
        if closeness := leaf_closeness(one, other, settings):
            found.append(Matching((1 - closeness) * (one.weight + other.weight) / 2))
    elif isinstance(one, NameBranch) and isinstance(other, NameBranch):
        found += (
            _choices(one, other, settings) if one.level in OR_LEVELS else [_assigned(one, other, settings)]
        )
    return min(found, key=lambda matching: matching.distance)


def _choices(one: NameBranch, other: NameBranch, settings: Settings) -> Iterator[Matching]:
    for i, child in enumerate(one.children):
        for j, rival in enumerate(other.children):
            if not child.topics.isdisjoint(rival.topics):
                inner = match(child, rival, settings)
                yield Matching(inner.distance, ((i, j, inner),))


def _assigned(one: NameBranch, other: NameBranch, settings: Settings) -> Matching:
    from scipy.optimize import linear_sum_assignment

    inner = [[match(child, rival, settings) for rival in other.children] for child in one.children]
    weights = np.add.outer(*([child.weight for child in node.children] for node in (one, other)))
    savings = settings.penalty * weights - [[matching.distance for matching in row] for row in inner]
    pairs = [
        (int(i), int(j))
        for i, j in zip(*linear_sum_assignment(-savings), strict=True)
        if savings[i, j] > 1e-12
    ]
    distance = settings.penalty * (one.weight + other.weight) - sum(savings[pair] for pair in pairs)
    return Matching(distance, tuple((i, j, inner[i][j]) for i, j in pairs))


def _under(starts: np.ndarray, item: int) -> range:
    return range(starts[item], starts[item + 1])
