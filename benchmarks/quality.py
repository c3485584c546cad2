"""The default method's accuracy and calibration on the coded sets, with and without an encoder."""

import random
from typing import Any

import classifier
from benchmarks import coding_sets
from classifier import Example, InputError

SETS = (*coding_sets.SETS, "kldb-de")
WITHOUT_EXAMPLES = ("procurement", "diagnoses", "naics", "kldb-de")
FEW = 200
TOO_LARGE_FOR_SVM = ("products", "goods")
FIGURES = ("top1", "top5", "cover95", "auto", "auto_right", "ece")
WITH_ENCODER = ("top1", "top5", "auto", "auto_right", "ece")


def run(arguments: list[str]) -> dict[str, Any]:
    """fastText runs only when `--peers` names it: it takes a quarter of an hour."""
    chosen = coding_sets.choose(arguments, SETS, peers=("svm", "omikuji"))
    figures: dict[str, Any] = {}
    for name in chosen.sets:
        examples = coding_sets.examples_of(name)
        figures[name] = measure(name, examples)
        if name in WITHOUT_EXAMPLES:
            figures[name]["few_examples"] = measure(name, random.Random(0).sample(examples, FEW))
            figures[name]["no_examples"] = measure(name, [])
        peers = [peer for peer in chosen.peers if peer != "svm" or name not in TOO_LARGE_FOR_SVM]
        figures[name]["peers"] = {peer: peer_figures(peer, name) for peer in peers}
    return figures


def measure(name: str, examples: list[Example]) -> dict[str, Any]:
    """Also with the encoder, where `auto` has one."""
    hierarchy = coding_sets.hierarchy_of(name)
    model = classifier.train(examples, hierarchy)
    texts = [example.text for example in coding_sets.examples_of(name, "test")]
    figures = coding_sets.score(name, model.classify(texts))
    if encoder := coding_sets.encoder_for(model.language):
        model = classifier.train(examples, hierarchy, encoder=encoder)
        figures["encoder"] = coding_sets.score(name, model.classify(texts))
    return figures


def peer_figures(peer: str, name: str) -> dict[str, Any]:
    try:
        return coding_sets.run_peer(peer, name)
    except InputError as error:
        return {"error": str(error)}


def show(figures: dict[str, Any]) -> str:
    lines = [
        " " * (32 + 11 * len(FIGURES) + 7) + "with the encoder",
        " " * 32 + "".join(f"{figure:>11}" for figure in FIGURES + WITH_ENCODER),
    ]
    for name, found in figures.items():
        rows = {
            "Keta": found,
            f"Keta, {FEW} examples": found.get("few_examples"),
            "Keta, no examples": found.get("no_examples"),
            **found["peers"],
        }
        for system, row in rows.items():
            if row:
                values = [*map(row.get, FIGURES), *map(row.get("encoder", {}).get, WITH_ENCODER)]
                cells = (" " * 11 if value is None else f"{value:>11.3f}" for value in values)
                lines.append(f"{name:<13}{system:<19}{row.get('error') or ''.join(cells)}".rstrip())
    return "\n".join(lines)
