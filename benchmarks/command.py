"""The whole `keta classify` command on one core and on two, against fastText in memory."""

import csv
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import classifier
from benchmarks import coding_sets
from benchmarks.server import KETA
from classifier import Example
from classifier.text.identity import fold

NAMES, RUNS = 200_000, 3
TARGETS = {1: 1.5, 2: 2.5}
"""By the number of cores."""


def run(arguments: list[str]) -> dict[str, Any]:
    return {name: measure(name) for name in coding_sets.choose(arguments, ("jobs-h2b", "naics"), ()).sets}


def unseen_like(examples: list[Example]) -> Iterator[Example]:
    """Distinct names of the set's usual length: an example with a word of another put in."""
    chance, seen = random.Random(0), {fold(example.text) for example in examples}
    distinct = sorted({example[:2] for example in examples})
    every_word = [word for text, _ in distinct for word in text.split()]
    while True:
        text, code = chance.choice(distinct)
        words = text.split()
        words.insert(chance.randrange(len(words) + 1), chance.choice(every_word))
        if len(words) > 3:
            del words[chance.randrange(len(words))]
        if fold(text := " ".join(words)) not in seen:
            seen.add(fold(text))
            yield Example(text, code)


def measure(name: str) -> dict[str, Any]:
    examples = coding_sets.examples_of(name)
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(coding_sets.folder_of(name), Path(scratch, name)))
        with (folder / "test.csv").open("w", encoding="utf-8", newline="") as file:
            names = (example[:2] for example in islice(unseen_like(examples), NAMES))
            csv.writer(file).writerows([("text", "code"), *names])
        classifier.train(examples, coding_sets.hierarchy_of(name)).save(folder / "model.keta")
        peer = coding_sets.run_peer("fasttext", name, folder)["rows_per_s"]
        own = {cores: round(NAMES / min(seconds(folder, cores) for _ in range(RUNS))) for cores in TARGETS}
    return {"fasttext": peer, "keta": own, "ratios": {cores: round(own[cores] / peer, 2) for cores in own}}


def seconds(folder: Path, cores: int) -> float:
    allowed, started = sorted(os.sched_getaffinity(0))[:cores], time.perf_counter()
    subprocess.run(
        [*KETA, "classify", folder / "model.keta", folder / "test.csv", "--out", folder / "coded.csv"],
        preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        check=True,
        stdout=sys.stderr,
    )
    return time.perf_counter() - started


def show(figures: dict[str, Any]) -> str:
    return "\n".join(
        f"{name:<10} on {cores}: {found['keta'][cores]:,} names a second, fastText {found['fasttext']:,}, "
        f"ratio {ratio} (target {TARGETS[cores]})"
        for name, found in figures.items()
        for cores, ratio in found["ratios"].items()
    )
