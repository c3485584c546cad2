"""Every feature through each interface, on a small file, a usual one and one ten times as large."""

import argparse
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.meter import Meter
from benchmarks.sweep_files import through_commands, through_library
from benchmarks.sweep_inputs import Inputs, make_inputs
from benchmarks.sweep_project import DATABASES
from benchmarks.sweep_server import through_server

SIZES = (400, 40_000, 400_000)
PARTS = ("command", "server", "library")


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks sweep")
    parser.add_argument("--rows", nargs="+", type=int, default=SIZES)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--database", choices=DATABASES, default="sqlite", help="for the server")
    chosen = parser.parse_args(arguments)
    figures: dict[str, Any] = defaultdict(lambda: defaultdict(dict))
    for rows in chosen.rows:
        with TemporaryDirectory() as folder:
            inputs = make_inputs(rows, Path(folder))
            for part in chosen.parts:
                print(f"== {rows:,} rows, {part}")
                for interface, meter in _measure(part, inputs, chosen.database).items():
                    for feature, reading in meter.readings.items():
                        figures[interface][feature][rows] = reading
    return figures


def show(figures: dict[str, Any]) -> str:
    sizes = sorted(
        {rows for features in figures.values() for readings in features.values() for rows in readings}
    )
    lines = [
        ["interface", "feature", *(f"{rows:,} rows" for rows in sizes), "peak MB"],
        ["---"] * (len(sizes) + 3),
    ]
    for interface, features in figures.items():
        for feature, readings in features.items():
            times = [_time(readings[rows]["seconds"]) if rows in readings else "" for rows in sizes]
            lines.append(
                [interface, feature, *times, " / ".join(str(each["peak_mb"]) for each in readings.values())]
            )
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _measure(part: str, inputs: Inputs, database: str) -> dict[str, Meter]:
    if part == "server":
        return through_server(inputs, database)
    return {part: through_library(inputs) if part == "library" else through_commands(inputs)}


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
