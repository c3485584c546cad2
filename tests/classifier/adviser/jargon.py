"""Names whose spelling says nothing of their code, so that only an adviser can know it."""

import random

from classifier import Example
from tests.classifier.office import THINGS, names

_chance = random.Random(0)
JARGON = {"".join(_chance.choices("bcdfghjklmnpqrstvwxz", k=9)): list(THINGS)[n % 5] for n in range(160)}
MEANINGS = JARGON | {word: code for code, words in THINGS.items() for word in words} | {"Лэптоп": "2.1"}
NEW = list(JARGON)[120:]


def labelled():
    return names(120) + [Example(word, code) for word, code in JARGON.items() if word not in NEW]


def top1(model):
    return sum(
        found.code == JARGON[name] for name, found in zip(NEW, model.classify(NEW), strict=True)
    ) / len(NEW)
