import io
import random

import numpy as np
import pytest

import classifier
from classifier import Hierarchy, Node
from classifier.methods.default.sources import SOURCES, EvidenceSource

CODES = 60
HIERARCHY = Hierarchy(Node(str(code), "") for code in range(CODES))


class Oracle(EvidenceSource):
    """Knows what spelling cannot: a text's code is the sum of its characters."""

    signals = ("oracle.agrees",)

    @classmethod
    def learn(cls, data, context, batch=None):
        return cls()

    restored = learn

    def propose(self, batch):
        return np.array([[sum(map(ord, text)) % CODES, -1] for text in batch.texts])

    def measure(self, batch, codes):
        return (codes == self.propose(batch)[:, :1])[:, :, None]

    def state(self):
        return {}


def coded(count, seed):
    letters = random.Random(seed)
    texts = ["".join(letters.choices("abcdefghijklmnopqrstuvwxyz", k=12)) for _ in range(count)]
    return [(text, str(sum(map(ord, text)) % CODES)) for text in texts]


def test_a_source_proposes_codes_gains_weight_and_may_go_missing(monkeypatch):
    monkeypatch.setitem(SOURCES, "oracle", f"{__name__}:Oracle")
    file, (texts, codes) = io.BytesIO(), zip(*coded(200, seed=1), strict=True)
    classifier.train(coded(3000, seed=0), HIERARCHY).save(file)
    assert classifier.load(file).method.score(texts, codes) > 0.9
    monkeypatch.delitem(SOURCES, "oracle")
    without = classifier.load(file)
    assert without.method.score(texts, codes) == pytest.approx(1 / CODES, abs=0.05)
    assert {found.status for found in without.classify(texts)} == {"review"}
