"""Names in one language and titles in another, with and without a multilingual encoder."""

import argparse
import random
from typing import Any

import classifier
from benchmarks import coding_sets

SETS = {"kldb-de": "de", "contracts-pt": "pt"}
TITLES = {"English": "rubricator-en", "own": "rubricator"}
SIZES, NAMES = (0, 200), 1000


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks two_languages")
    parser.add_argument("encoder", help="a name on the model hub, or a folder")
    parser.add_argument("sets", nargs="*", default=SETS)
    chosen = parser.parse_args(arguments)
    return {
        f"{name}, {titles} titles, {size} examples": measure(name, part, size, chosen.encoder)
        for name in chosen.sets
        for titles, part in TITLES.items()
        for size in SIZES
    }


def measure(name: str, part: str, size: int, encoder: str) -> dict[str, list[float]]:
    """The shares right at first try and among five."""
    hierarchy, language = coding_sets.hierarchy_of(name, part), SETS[name]
    taught = random.Random(0).sample(coding_sets.examples_of(name), size)
    asked = random.Random(0).sample(coding_sets.examples_of(name, "test"), NAMES)
    figures = {}
    for key, chosen in (("without", None), ("with", coding_sets.encoder_for(language, encoder))):
        model = classifier.train(taught, hierarchy, language=language, encoder=chosen)
        pairs = list(zip(asked, model.classify(each.text for each in asked), strict=True))
        figures[key] = [
            sum(each.code in found.codes[:top] for each, found in pairs) / NAMES for top in (1, 5)
        ]
    return figures


def show(figures: dict[str, Any]) -> str:
    line = "{:<45} without {:.3f} / {:.3f}   with {:.3f} / {:.3f}"
    return "\n".join(line.format(name, *row["without"], *row["with"]) for name, row in figures.items())
