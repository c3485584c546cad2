"""Fits the weights that blend an encoder's closeness with the reranker's chances, on train.csv alone.

A project with few labels or none cannot learn them. Run it after any change to the signals or to the prior.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import coding_sets
from benchmarks.prior import part_of, split
from classifier.examples import TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.methods.base import Context, ignore_progress
from classifier.methods.default import Default, meaning
from classifier.methods.default.held_out import nonsense_like
from classifier.methods.default.indexer import Indexer
from classifier.methods.default.meaning.blend import SIGNAL_NAMES, Lists, experience, fitted
from classifier.methods.default.meaning.space import PROPOSED
from classifier.methods.default.shortlist import CANDIDATES

SETS = "naics", "jobs-h2b"
SIZES = {0: 3000, 10: 1000, 40: 1000, 200: 1500, 1000: 1500, 40_000: 3000}
PART_SIZES = 0, 0, 0, 0, 5, 20, 100, 400
FLAT_TASKS = (2, 6), (3, 12), (8, 24), (30, 150)
FIRMNESS = {"fact.leaf": 300.0}
"""Both sets code only to leaves, which must not be taken for a law. Other signals have 1."""


def tasks_of(name: str) -> Iterator[tuple[TrainingSet, TrainingSet, Hierarchy]]:
    """Whole rubricators, parts of them, and a few classes without titles."""
    random = np.random.default_rng(0)
    examples, hierarchy = coding_sets.examples_of(name), coding_sets.hierarchy_of(name)
    data = TrainingSet.of(examples, hierarchy)
    commonest = [hierarchy.codes[at] for at in np.argsort(-data.shares.sum(axis=0), kind="stable")]
    for size, count in SIZES.items():
        yield *split(data, size, count, random), hierarchy
    parts = [(part_of(hierarchy, examples, random), size) for size in PART_SIZES]
    for part, size in parts + [(Hierarchy.flat(commonest[:classes]), size) for classes, size in FLAT_TASKS]:
        chosen = TrainingSet.of([example for example in examples if example.code in part], part)
        yield *split(chosen, size, 250, random), part


def lists_of(taught: TrainingSet, asked: TrainingSet, hierarchy: Hierarchy) -> tuple[np.ndarray, ...]:
    context = Context(hierarchy, "en")
    encoder, indexer = coding_sets.encoder_for("en"), Indexer.prepare(taught, context)[1]
    assert encoder
    stage = meaning.Meaning.of(encoder, taught, context, indexer, ignore_progress)
    texts = asked.texts + nonsense_like(asked.texts)
    codes, chances = Default().fit_set(taught, context).rank(texts, CANDIDATES)
    listed = codes[0] >= 0
    lists = stage.lists(texts, codes[:, listed], chances[:, listed])
    shares: np.ndarray = np.zeros(lists.codes.shape, np.float32)
    shares[: len(asked)] = asked.shares_of(np.arange(len(asked)), lists.codes[: len(asked)])
    signals = (lists.signals[..., None] * experience(len(taught))).reshape(*shares.shape, -1)
    doubtful, missing = chances[:, 0] < meaning.SURE, ((0, 0), (0, CANDIDATES + PROPOSED - shares.shape[1]))
    return (
        np.pad(lists.codes, missing, constant_values=-1)[doubtful],
        np.pad(signals.astype(np.float32), (*missing, (0, 0)))[doubtful],
        np.pad(shares, missing)[doubtful],
    )


def run(arguments: list[str]) -> dict[str, Any]:
    tasks = [lists_of(*task) for name in SETS for task in tasks_of(name) if len(task[1])]
    codes, signals, shares = map(np.concatenate, zip(*tasks, strict=True))
    # Left to themselves, the weights give back the reranker's chances.
    unchanged = np.repeat([{"log_chance": 1.0, "log_none": -1.0}.get(name, 0) for name in SIGNAL_NAMES], 2)
    firmness = np.repeat([FIRMNESS.get(name, 1.0) for name in SIGNAL_NAMES], 2)
    weights = fitted(Lists(codes, signals), shares, unchanged, firmness).reshape(-1, 2).round(3).tolist()
    lines = (f'  "{name}": {json.dumps(pair)}' for name, pair in zip(SIGNAL_NAMES, weights, strict=True))
    Path(meaning.__file__).with_name("prior.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "ascii")
    return {"tasks": len(tasks), "lists": len(shares), "weights": len(unchanged)}


def show(figures: dict[str, Any]) -> str:
    return "Fitted {weights} weights to {lists} lists of candidates from {tasks} tasks.".format(**figures)
