"""Trains the network that the default method's reranker starts from, on the sets' train.csv alone.

It must serve a project from its first minute, so it is shown every size of training set from none upwards,
rubricators with and without titles, and texts that belong nowhere. Run it after any change to the signals.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import coding_sets
from classifier.compiled import in_threads
from classifier.examples import Example, TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.methods import default
from classifier.methods.base import Context
from classifier.methods.default.held_out import nonsense_like
from classifier.methods.default.indexer import Indexer
from classifier.methods.default.network import Network
from classifier.methods.default.shortlist import CANDIDATES
from classifier.methods.default.signals import Candidates, all_candidates_for, joined
from classifier.methods.default.sources import Batch
from classifier.text import guess_language

Lists = tuple[Candidates, np.ndarray]
"""Candidates, and their shares of the text's labels."""

SIZES = {0: 2000, 10: 600, 40: 1000, 150: 1200, 500: 1500, 2500: 2500, 40_000: 7000}
"""For each number of examples, how many other texts are ranked."""
PART_SIZES = (0, 0, 0, 0, 5, 20, 50, 100, 200, 400, 1000, 3000)
FLAT_TASKS = ((2, 4), (2, 100), (3, 12), (5, 300), (8, 24), (30, 150), (60, 2000), (400, 6000))
"""So many classes without titles, with so many examples."""
EPOCHS, RATE, PULL = 8, 0.005, 0.02


def lists_of(taught: TrainingSet, asked: TrainingSet, strangers: list[str], context: Context) -> Lists:
    reader, indexer = Indexer.prepare(taught, context)
    texts = asked.texts + strangers
    found = joined(all_candidates_for(Batch(texts, reader.read(texts)), indexer.index()))
    shares: np.ndarray = np.zeros(found.codes.shape, np.float32)
    shares[: len(asked)] = asked.shares_of(np.arange(len(asked)), found.codes[: len(asked)])
    missing = (0, 0), (0, CANDIDATES - found.codes.shape[1])
    padded = Candidates(
        np.pad(found.codes, missing), np.pad(found.signals, (*missing, (0, 0))), found.overall, found.names
    )
    return padded, np.pad(shares, missing, constant_values=-1)


def split(
    data: TrainingSet, taught: int, asked: int, random: np.random.Generator
) -> tuple[TrainingSet, TrainingSet]:
    """Texts made of the same words stay on one side."""
    fold = data.folds(5, seed=int(random.integers(1000)))
    sides = random.permutation(np.flatnonzero(fold > 0)), random.permutation(np.flatnonzero(fold == 0))
    spare = sides[0][taught:] if taught < 1000 else sides[0][:0]
    return data.subset(sides[0][:taught]), data.subset(np.concatenate([sides[1], spare])[:asked])


def part_of(hierarchy: Hierarchy, examples: list[Example], random: np.random.Generator) -> Hierarchy:
    """A smaller rubricator of the same field: the subtrees around a few examples' codes."""
    depth = int(random.integers(2))
    drawn = (examples[at].code for at in random.integers(len(examples), size=random.integers(1, 6)))
    tops = [hierarchy.position[hierarchy.lineage(code)[: depth + 1][-1].code] for code in drawn]
    inside = np.isin(hierarchy.paths[:-1], tops).any(axis=1)
    codes = {hierarchy.codes[at] for at in np.flatnonzero(inside)}
    nodes = (node for node in hierarchy if node.code in codes)
    return Hierarchy(node if node.parent in codes else replace(node, parent=None) for node in nodes)


def with_sources(data: TrainingSet) -> TrainingSet:
    """Texts of one code that begin alike stand for one supplier's, to be asked about from another's."""
    sources = zip(data.commonest(), data.texts, strict=True)
    return TrainingSet(data.texts, data.shares, [f"{code} {text[:5].lower()}" for code, text in sources])


def strangers_for(asked: TrainingSet, foreign: list[str], random: np.random.Generator) -> list[str]:
    """Names from another field, and this field's own with their letters shuffled."""
    nonsense = nonsense_like(asked.texts)
    return nonsense + [foreign[at] for at in random.integers(len(foreign), size=len(nonsense))]


def tasks_of(name: str) -> Iterator[Lists]:
    random = np.random.default_rng(0)
    examples, hierarchy = coding_sets.examples_of(name), coding_sets.hierarchy_of(name)
    foreign = [
        found.text for found in coding_sets.examples_of("procurement" if name == "diagnoses" else "diagnoses")
    ]
    data = TrainingSet.of(examples, hierarchy)
    language = guess_language(data.texts)
    for size, count in SIZES.items():
        taught, asked = split(data, size, count, random)
        yield lists_of(taught, asked, strangers_for(asked, foreign, random), Context(hierarchy, language))
    for size in (600, 5000):
        taught, asked = split(with_sources(data), size, 1200, random)
        yield lists_of(taught, asked, [], Context(hierarchy, language))
    for size in PART_SIZES:
        part = part_of(hierarchy, examples, random)
        leaves_only = random.random() < 0.5
        parents = {node.parent for node in part} if leaves_only else set()
        chosen = [example for example in examples if example.code in part and example.code not in parents]
        taught, asked = split(TrainingSet.of(chosen, part), size, 500, random)
        if len(asked):
            yield lists_of(taught, asked, strangers_for(asked, foreign, random), Context(part, language))
    commonest = np.argsort(-data.shares.sum(axis=0), kind="stable")
    for classes, size in FLAT_TASKS:
        codes = {hierarchy.codes[at] for at in random.permutation(commonest[: 2 * classes])[:classes]}
        chosen = [example for example in examples if example.code in codes]
        flat = Hierarchy.flat(codes)
        taught, asked = split(TrainingSet.of(chosen, flat), size, 100 + size // 5, random)
        if len(taught) and len(asked):
            yield lists_of(taught, asked, strangers_for(asked, foreign, random), Context(flat, language))


def fit(tasks: list[Lists]) -> Network:
    candidates, shares = joined(found for found, _ in tasks), np.concatenate([shares for _, shares in tasks])
    random = np.random.default_rng(0)
    order = np.concatenate([random.permutation(len(shares)) for _ in range(EPOCHS)])
    return Network.untrained(candidates).fitted(candidates, shares, order, RATE, PULL)


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks prior")
    parser.add_argument("--out", type=Path, default=Path(default.__file__).with_name("prior.npz"))
    parser.add_argument(
        "--without", choices=coding_sets.SETS, help="leave a set out, to measure on it afresh"
    )
    chosen = parser.parse_args(arguments)
    names = [name for name in coding_sets.SETS if name != chosen.without]
    tasks = [task for found in in_threads(lambda name: list(tasks_of(name)), names) for task in found]
    network = fit(tasks)
    np.savez(chosen.out, names=tasks[0][0].names, **network._asdict())
    return {
        "tasks": len(tasks),
        "lists": sum(len(shares) for _, shares in tasks),
        "weights": network.weights.size,
    }


def show(figures: dict[str, Any]) -> str:
    return "Fitted {weights} weights to {lists} lists of candidates from {tasks} tasks.".format(**figures)
