from itertools import combinations, product

import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from classifier.methods.thematic.assignment import best_total
from classifier.methods.thematic.distance import likeness
from classifier.methods.thematic.forest import Forest
from classifier.methods.thematic.leaves import Leaves
from classifier.methods.thematic.parser import Element, Word
from classifier.methods.thematic.savings import Settings
from classifier.methods.thematic.tree import OR_LEVELS, Leaf, leaf_closeness, match, tree_of
from classifier.words.chains import strongest_chains
from classifier.words.links import Links

SETTINGS = Settings(decay=0.8, threshold=0.2, penalty=0.5, core_weight=2)


def planted(texts, links=(), labels=None, weights=None, settings=SETTINGS):
    """A text is a list of (core word, variant, variant…), and a word is its term."""

    def word(term):
        return Word(str(term), 0, 0)

    parses = [
        [Element(word(head), [tuple(map(word, one)) for one in variants]) for head, *variants in text]
        for text in texts
    ]
    forest = Forest.of(parses, lambda text, word: int(word.key))
    tables = [Links.of([(*link, 0, 0) for link in links])]
    chains, rows = strongest_chains(tables, forest.terms, settings.decay, settings.threshold, 12)
    weights = np.ones(len(forest.terms)) if weights is None else weights[forest.terms]
    leaves = Leaves.of(weights, chains.take(rows), labels or {})
    return forest, leaves, [tree_of(forest, text, leaves, settings.core_weight) for text in range(len(texts))]


@pytest.mark.parametrize(
    ("one", "other", "links", "labels", "distance"),
    [
        ([(0, [1, 2])], [(0, [2, 1])], [], {}, 0),
        ([(0, [1, 2])], [(0, [1])], [], {}, 0.5),  # one orphan satellite
        ([(0, [1])], [(5, [1])], [], {}, 2),  # two orphan core words, each of weight 2
        ([(0, [])], [(5, [])], [(0, 5, 0.75)], {}, 0.5),  # 2 × (1 − 0.75)
        ([(0, [1])], [(0, [3])], [(1, 2, 1), (2, 3, 1)], {}, 0.6),  # 1 − 0.8 / 2
        ([(0, [1])], [(0, [3])], [(1, 2, 0.4), (2, 3, 0.4)], {}, 1),  # 0.8 / 5 is under the threshold
        ([(0, [1])], [(1, [0])], [], {}, 3),  # a core word never matches a satellite
        ([(0, [1]), (2, [3])], [(0, [3]), (2, [1])], [], {}, 2),  # satellites stay with their core word
        ([(0, [1], [2, 3])], [(0, [2, 3])], [], {}, 0),  # one variant is enough
        ([(0, [1])], [(0, [2])], [], {1: [1, 9], 2: [2, 9]}, 0.5),  # one topic of two in common
        # Greedily 1 takes 3 and leaves two orphans, for 0.1 + 1; the optimum is 0.2 + 0.3.
        ([(0, [1, 2])], [(0, [3, 4])], [(1, 3, 0.9), (1, 4, 0.8), (2, 3, 0.7)], {}, 0.5),
    ],
)
def test_distance_by_worked_examples(one, other, links, labels, distance):
    _, _, trees = planted([one, other], links, labels)
    assert match(*trees, SETTINGS).distance == pytest.approx(distance)
    assert match(*trees[::-1], SETTINGS).distance == pytest.approx(distance)


def random_case(seed, texts, elements, satellites, terms):
    random = np.random.default_rng(seed)

    def some(most, least=0):
        return range(random.integers(least, most + 1))

    def element():
        return random.integers(terms), *(
            [random.integers(terms) for _ in some(satellites)] for _ in some(2, 1)
        )

    settings = Settings(random.uniform(0.5, 1), 0.2, random.choice([0.2, 0.5, 0.9]), random.uniform(1, 3))
    links = [(*random.integers(terms, size=2), random.uniform(0.2, 1)) for _ in some(terms - 3, 1)]
    labels = {
        term: [term, *random.choice(3, len(some(2, 1)), replace=False) + terms]
        for term in random.integers(terms, size=terms // 3)
    }
    shapes = [[element() for _ in some(elements, 1)] for _ in range(texts)]
    return settings, *planted(shapes, links, labels, random.uniform(0.1, 1, terms), settings)


def solutions(node, path=()):
    """Every way to keep one branch of each OR node, as leaves with their paths from the root."""
    if isinstance(node, Leaf):
        return [[(node, path)]]
    ways = [solutions(child, (*path, place)) for place, child in enumerate(node.children)]
    if node.level in OR_LEVELS:
        return [leaves for way in ways for leaves in way]
    return [[leaf for leaves in choice for leaf in leaves] for choice in product(*ways)]


def matchings(own, other, settings):
    """Every one-to-one matching of leaves that may be matched."""
    if not own:
        yield []
        return
    (leaf, path), *rest = own
    yield from matchings(rest, other, settings)
    for at, (rival, rival_path) in enumerate(other):
        if len(path) == len(rival_path) and leaf_closeness(leaf, rival, settings):
            for pairs in matchings(rest, other[:at] + other[at + 1 :], settings):
                yield [(own[0], other[at]), *pairs]


def is_consistent(pairs):
    """Two leaves are under one node exactly when their partners are."""
    return all(
        (one[:depth] == two[:depth]) == (one_to[:depth] == two_to[:depth])
        for ((_, one), (_, one_to)), ((_, two), (_, two_to)) in combinations(pairs, 2)
        for depth in range(min(len(one), len(two)))
    )


def brute_force(one, other, settings):
    def cost(own, rivals, pairs):
        matched = [
            (leaf.weight + rival.weight, leaf_closeness(leaf, rival, settings))
            for (leaf, _), (rival, _) in pairs
        ]
        orphans = sum(leaf.weight for leaf, _ in own + rivals) - sum(weight for weight, _ in matched)
        return sum((1 - closeness) * weight / 2 for weight, closeness in matched) + orphans * settings.penalty

    return min(
        cost(own, rivals, pairs)
        for own, rivals in product(solutions(one), solutions(other))
        for pairs in matchings(own, rivals, settings)
        if is_consistent(pairs)
    )


def test_recursion_finds_what_brute_force_finds():
    cases = (random_case(seed, texts=2, elements=2, satellites=2, terms=5) for seed in range(150))
    small = [
        (settings, trees)
        for settings, _, _, trees in cases
        if np.prod([len(solutions(t)) for t in trees]) < 300
    ]
    assert len(small) > 80
    for settings, trees in small:
        assert match(*trees, settings).distance == pytest.approx(brute_force(*trees, settings))


@pytest.mark.parametrize("seed", range(12))
def test_the_compiled_distance_is_the_recursive_one(seed):
    settings, forest, leaves, trees = random_case(seed, texts=5, elements=3, satellites=4, terms=12)
    found = likeness(forest, leaves, forest, leaves, np.tile([0, 1, 2, -1, 3, 4], (5, 1)), settings)
    expected = [
        [
            1 - match(one, other, settings).distance / (settings.penalty * (one.weight + other.weight))
            for other in trees
        ]
        for one in trees
    ]
    assert found == pytest.approx(np.insert(expected, 3, 0, axis=1))


def test_assignment_agrees_with_scipy():
    random = np.random.default_rng(0)
    for rows, columns in [*random.integers(0, 9, (300, 2)).tolist(), (64, 64), (2, 64)]:
        savings = random.integers(0, 6, (64, 64)) * (random.random((64, 64)) < 0.6) / 4
        block = savings[:rows, :columns]
        assert best_total(savings, rows, columns) == pytest.approx(block[linear_sum_assignment(-block)].sum())
