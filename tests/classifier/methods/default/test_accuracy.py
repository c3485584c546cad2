"""Floors two or three names under what the demo's examples give, so that any loss of accuracy is noticed."""

import csv
import re
from importlib.resources import files

import numpy as np
import pytest

import classifier
from classifier import Hierarchy, Node

TOLD_BY_SUPPLIER = {"Rack", "Monitor", "Station", "Стойка", "Монитор", "Станция"}


def demo_rows(name):
    return csv.DictReader((files("annotation.imports") / "demo_files" / name).read_text("utf-8").splitlines())


@pytest.mark.parametrize(
    ("language", "parts", "top1", "top5"),
    [("ru", 0, 0.755, 0.81), ("ru", 4, 0.865, 0.95), ("en", 0, 0.74, 0.815), ("en", 4, 0.865, 0.94)],
)
def test_the_demo_from_titles_alone_and_from_a_quarter_of_its_examples(language, parts, top1, top5):
    nodes = (
        Node(r["code"], r["title"], r["parent"] or None, r["notes"]) for r in demo_rows("rubricator.csv")
    )
    hierarchy = Hierarchy(nodes)
    rows = [(row["name"], row["code"]) for row in demo_rows("examples.csv") if row["code"] in hierarchy]
    distinct = {name.lower(): (name, code) for name, code in rows if name not in TOLD_BY_SUPPLIER}.values()
    examples = [pair for pair in distinct if bool(re.search("[а-я]", pair[0])) == (language == "ru")]
    hits = []
    for taught in [examples[part::parts] for part in range(parts)] or [[]]:
        names, codes = zip(*(pair for pair in examples if pair not in taught), strict=True)
        found = classifier.train(taught, hierarchy, language=language).classify(names)
        hits += [(each.code == code, code in each.codes) for each, code in zip(found, codes, strict=True)]
    assert np.mean(hits, axis=0)[0] >= top1 and np.mean(hits, axis=0)[1] >= top5
