"""The site's long jobs on a large file, as ratios to the first release's `keta classify`, and the desk."""

import argparse
import os
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.load import p95_ms
from benchmarks.meter import Meter
from benchmarks.pages import ProjectPages
from benchmarks.server import KETA, Server
from benchmarks.sweep_inputs import RUBRICATOR, Inputs, make_inputs
from benchmarks.sweep_project import DATABASES, ApiProject, served

RELEASE = "003c67f"
TARGETS = {"import": 1.5, "reasons": 1.0, "edition": 2.0}
ANSWERS, DESK_TARGET_MS = 60, 100
LISTS = ("", "sort=name", "sort=code", "sort=confidence", "state=decided&sort=name", "least=41&most=42")


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks scale")
    parser.add_argument("--rows", type=int, default=400_000)
    parser.add_argument("--database", choices=DATABASES, default="sqlite")
    parser.add_argument("--release", type=Path, help=f"a checkout of {RELEASE}; by default git makes one")
    parser.add_argument("--baseline", type=float, help="its seconds, from an earlier run on this machine")
    parser.add_argument("--parts", nargs="*", choices=("reasons", "edition"), default=["reasons", "edition"])
    options = parser.parse_args(arguments)
    with TemporaryDirectory() as folder:
        inputs = make_inputs(options.rows, Path(folder))
        baseline = options.baseline or classify_seconds(options.release or checkout(inputs.folder), inputs)
        with served(options.database) as server:
            figures = measure(server, inputs, options.parts)
    ratios = {part: round(seconds / baseline, 2) for part, seconds in figures["seconds"].items()}
    return figures | {
        "rows": options.rows,
        "database": options.database,
        "baseline": baseline,
        "ratios": ratios,
    }


def checkout(folder: Path) -> Path:
    release = folder / "release"
    subprocess.run(["git", "clone", "-q", "--no-checkout", Path(__file__).parents[1], release], check=True)
    subprocess.run(["git", "checkout", "-q", RELEASE], cwd=release, check=True)
    return release


def classify_seconds(release: Path, inputs: Inputs) -> float:
    def keta(*arguments: object) -> float:
        environment, started = os.environ | {"PYTHONPATH": str(release.resolve())}, time.perf_counter()
        command = [*KETA, *map(str, arguments)]
        subprocess.run(command, cwd=release, env=environment, check=True, stdout=sys.stderr)
        return round(time.perf_counter() - started, 1)

    model = inputs.folder / "release.keta"
    keta("train", "--rubricator", RUBRICATOR, "--examples", inputs.examples_file, "--out", model)
    return keta("classify", model, inputs.names_file, "--out", inputs.folder / "coded.xlsx")


def measure(server: Server, inputs: Inputs, parts: list[str]) -> dict[str, Any]:
    with closing(server.client()) as client:
        project, meter = ApiProject(client), Meter()
        project.upload("rubricator", RUBRICATOR)
        project.upload("examples", inputs.examples_file)
        with meter("import"):
            project.upload("names", inputs.names_file)
        if server.value("SELECT count(*) FROM labels_case WHERE state = 'pending' AND rows > 0"):
            raise RuntimeError("Some names were left uncoded")
        if "reasons" in parts:
            with meter("reasons"):
                project.post("reports/")
                project.finish()
        pages = page_times(ProjectPages(client, project.id))
        if "edition" in parts:
            upload = project.upload("rubricator", inputs.edition_file)
            edition = project.call("GET", f"uploads/{upload}/")["rubricator"]
            with meter("edition"):
                project.post("edition/", rubricator=edition)
                project.finish()
    return pages | {"seconds": {part: reading["seconds"] for part, reading in meter.readings.items()}}


def page_times(pages: ProjectPages) -> dict[str, float]:
    def seconds(request: Any, *arguments: str) -> float:
        started = time.perf_counter()
        request(*arguments)
        return time.perf_counter() - started

    pages.open_desk()
    pages.read_explanation()  # loads the model
    desk = p95_ms([seconds(pages.decide) for _ in range(ANSWERS)])
    slowest = max(seconds(pages.get, f"results/?{query}") for query in LISTS)
    return {"desk_p95_ms": desk, "slowest_list_ms": round(1000 * slowest)}


def show(figures: dict[str, Any]) -> str:
    lines = ["{rows:,} rows on {database}; the release's `keta classify` took {baseline} s".format(**figures)]
    for part, ratio in figures["ratios"].items():
        lines.append(f"{part:<8} {figures['seconds'][part]:6.1f} s, ratio {ratio} (target {TARGETS[part]})")
    lines.append(f"desk p95 {figures['desk_p95_ms']} ms (target {DESK_TARGET_MS})")
    return "\n".join([*lines, f"slowest list {figures['slowest_list_ms']} ms (target 1000)"])
