"""The expert's seconds, starting with no labels, until 95% of rows are right."""

import argparse
import os
import tempfile
from typing import Any

from benchmarks.coding_sets import examples_of
from benchmarks.server import NOT_INHERITED
from keta.startup import open_database

SETS = ("assets", "procurement", "naics")
TARGET = 0.67


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks effort")
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--encoder", action="store_true", help="also with the encoder, where `auto` has one")
    parser.add_argument("--train", action="store_true", help="only the rows of train.csv, for tuning")
    options = parser.parse_args(arguments)
    with tempfile.TemporaryDirectory(prefix="keta-effort-", ignore_cleanup_errors=True) as home:
        for name in NOT_INHERITED:
            os.environ.pop(name, None)
        os.environ["KETA_HOME"] = home
        open_database()
        parts = ["train"] if options.train else ["train", "test"]
        return {name: measure(name, parts, options.encoder) for name in options.sets}


def measure(name: str, parts: list[str], with_encoder: bool) -> dict[str, Any]:
    from benchmarks.simulated_experts import DeskExpert, FirstReleaseExpert

    examples = [example for part in parts for example in examples_of(name, part)]
    before = FirstReleaseExpert(name, examples).work()

    def compared(figures: dict[str, Any]) -> dict[str, Any]:
        return figures | {"seconds_ratio": round(figures["seconds"] / before["seconds"], 3)}

    expert = DeskExpert(name, examples)
    figures = {"rows": len(examples), "texts": len(expert.truth), **compared(expert.work())}
    if with_encoder and (expert := DeskExpert(name, examples)).switch_encoder_on():
        figures["encoder"] = compared(expert.work())
    return figures | {"first_release": before}


def show(figures: dict[str, Any]) -> str:
    columns = ("seconds", "first", "last", "other", "search", "checks", "lists", "listed")
    lines = [f"| set | desk | {' | '.join(columns)} | ratio |", "|---" * (len(columns) + 3) + "|"]
    for name, of_set in figures.items():
        desks = {"0.1.0": of_set["first_release"], "today": of_set, "with the encoder": of_set.get("encoder")}
        for desk, each in desks.items():
            if each:
                ratio = each.get("seconds_ratio")
                verdict = "" if ratio is None else f"{ratio:.2f}" + ": **missed**" * (ratio > TARGET)
                counts = " | ".join(f"{each.get(column, 0):,}" for column in columns)
                lines.append(f"| {name} | {desk} | {counts} | {verdict} |")
    return "\n".join(lines)
