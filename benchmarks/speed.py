"""The default method's speed and memory, side by side with the peers in one run."""

import os
import resource
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any
from unittest.mock import patch

import classifier
from benchmarks import coding_sets
from classifier.text.identity import fold

WARM_UP = [(f"{thing} {size}", thing) for thing in ("chair", "desk") for size in range(10)]


def run(arguments: list[str]) -> dict[str, Any]:
    chosen = coding_sets.choose(arguments, ("naics", "products", "goods"), peers=("omikuji", "fasttext"))
    figures: dict[str, Any] = {}
    for name in chosen.sets:
        own, peers = in_new_process(measure, name), {}
        print(name, own, flush=True)
        for peer in chosen.peers:
            peers[peer] = coding_sets.run_peer(peer, name)
            print(peers[peer], flush=True)
        figures[name] = {"keta": own, "peers": peers}
        if peers:
            fastest = max(peer["rows_per_s"] for peer in peers.values())
            figures[name]["classify_ratio"] = round(own["rows_per_s"] / fastest, 2)
        if "omikuji" in peers:
            figures[name]["train_ratio"] = round(peers["omikuji"]["train_s"] / own["train_s"], 2)
    # numba reads this as the new process imports it.
    with tempfile.TemporaryDirectory() as empty_cache, patch.dict(os.environ, NUMBA_CACHE_DIR=empty_cache):
        compiling = in_new_process(compilation_seconds)
    for found in figures.values():
        found["keta"]["first_compilation_s"] = compiling
    return figures


def in_new_process(work: Callable[..., Any], *arguments: str) -> Any:
    """As each peer has one; peak memory is counted by the process, too."""
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        return fresh.submit(work, *arguments).result()


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def warm_up() -> None:
    classifier.train(WARM_UP).classify(["oak desk"])


def compilation_seconds() -> float:
    return round(timed(warm_up)[1], 1)


def measure(name: str) -> dict[str, float]:
    """From strings in memory to decisions, on texts never seen before, with the program started."""
    examples, hierarchy = coding_sets.examples_of(name), coding_sets.hierarchy_of(name)
    texts = sorted({fold(example.text) for example in coding_sets.examples_of(name, "test")})
    warm_up()
    model, training = timed(classifier.train, examples, hierarchy)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    _, classifying = timed(model.classify, texts)
    singles = [timed(model.classify, [text])[1] for text in texts[::20][:200]]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.keta")
        model.save(path)
        size, loading = path.stat().st_size, timed(classifier.load, path)[1]
    return {
        "train_s": round(training, 2),
        "rows_per_s": round(len(texts) / classifying),
        "one_text_ms": round(1000 * statistics.median(singles), 1),
        "train_peak_mb": round(peak),
        "model_mb": round(size / 2**20),
        "load_s": round(loading, 2),
    }


def show(figures: dict[str, Any]) -> str:
    lines = []
    for name, found in figures.items():
        lines.append(name)
        for system, row in {"Keta": found["keta"], **found["peers"]}.items():
            lines.append(f"  {system:<10}{row['rows_per_s']:>8,} texts/s {row['train_s']:>7.1f} s to train")
        lines += [
            f"  {ratio}: {found[ratio]}" for ratio in ("classify_ratio", "train_ratio") if ratio in found
        ]
        lines.append(
            "  Keta: one text {one_text_ms} ms, training peak {train_peak_mb} MB, model {model_mb} MB, "
            "loaded in {load_s} s; compiled once in {first_compilation_s} s".format(**found["keta"])
        )
    return "\n".join(lines)
