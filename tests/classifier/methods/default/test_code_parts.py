import io
import random

import classifier
from classifier import Hierarchy, Node

RANKS = {"1": "helper", "2": "fitter", "3": "engineer"}


def occupations(same_everywhere):
    """Sixty trades with three ranks each, and names made of a trade, a rank and a stray word."""
    chance = random.Random(0)

    def word():
        return "".join(chance.choices("bcdfghklmnprstvz", k=7))

    nodes, examples = [], []
    for trade in range(10, 70):
        name, ranks = word(), list(RANKS.values())
        if not same_everywhere:
            chance.shuffle(ranks)
        nodes += [Node(str(trade), ""), *(Node(f"{trade}{digit}", "", str(trade)) for digit in RANKS)]
        for digit, rank in zip(RANKS, ranks, strict=True):
            examples += [(f"{name} {rank} {word()}", f"{trade}{digit}") for _ in range(3)]
    return examples, Hierarchy(nodes)


def test_a_digit_that_means_the_same_under_every_branch_is_learned_and_saved():
    examples, hierarchy = occupations(same_everywhere=True)
    model, file = classifier.train(examples, hierarchy, language="en"), io.BytesIO()
    model.save(file)
    loaded = classifier.load(file)
    assert "code_parts" in loaded.method.sources_
    names = [text[:-1] for text, _ in examples[:20]]
    assert loaded.classify(names) == model.classify(names)


def test_a_digit_that_does_not_costs_nothing():
    model = classifier.train(*occupations(same_everywhere=False), language="en")
    assert "code_parts" not in model.method.sources_
