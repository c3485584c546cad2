"""From upload to coded download over HTTP, against `keta classify` on the same workbook and model."""

import argparse
import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from pathlib import Path
from typing import Any

import httpx

from benchmarks.coding_sets import examples_of
from benchmarks.server import ADMINISTRATOR, Server
from classifier.text.identity import fold
from workbooks.formats.opener import open_book
from workbooks.tables import write_table

WARM_UP_ROWS = 3000


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks files")
    parser.add_argument("--rows", type=int, default=40_000)
    parser.add_argument("--examples", type=int, help="train on an even sample of this size, to start sooner")
    options = parser.parse_args(arguments)
    names = new_names()
    with Server() as server:
        server.setup_django()
        project_id, model = trained_project(server, options.examples)
        small, large, warm_up = (
            write_names(server.home / f"names-{rows}.xlsx", names, rows)
            for rows in (options.rows, 10 * options.rows, WARM_UP_ROWS)
        )
        with closing(server.client(follow_redirects=True)) as client:
            through_web(server, client, project_id, warm_up, WARM_UP_ROWS)
            through_command(server, model, warm_up)
            command = through_command(server, model, small)
            web = through_web(server, client, project_id, small, options.rows)
            tenfold = through_web(server, client, project_id, large, 10 * options.rows)
    return {
        "rows": options.rows,
        "command_seconds": command,
        "web_seconds": web,
        "tenfold_web_seconds": tenfold,
        "web_over_command": web["total"] / command,
        "tenfold_ratio": tenfold["total"] / web["total"],
    }


def show(figures: dict[str, Any]) -> str:
    lines = [f"keta classify, {figures['rows']:,} rows: {figures['command_seconds']:.1f} s"]
    for times, key in ((1, "web_seconds"), (10, "tenfold_web_seconds")):
        stages = ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in figures[key].items())
        lines.append(f"web, {times * figures['rows']:,} rows: {stages}")
    lines.append(f"web over command: {figures['web_over_command']:.2f} (target: at most 4)")
    lines.append(f"ten times the rows: {figures['tenfold_ratio']:.1f} times the time (target: at most 12)")
    return "\n".join(lines)


def new_names() -> Iterator[str]:
    """Distinct names that are not among the examples: the test part's, then the same with a lot number."""
    distinct = {fold(example.text): example.text for example in examples_of("goods", "test")}
    yield from distinct.values()
    for lot in count(1):
        yield from (f"{name} lot {lot}" for name in distinct.values())


def write_names(path: Path, names: Iterator[str], rows: int) -> Path:
    with path.open("wb") as out:
        write_table(out, ["Name"], ([name] for name in islice(names, rows)), "xlsx")
    return path


def trained_project(server: Server, sample: int | None) -> tuple[int, Path]:
    from annotation.accounts.models import User
    from annotation.training.versions.store import active_version
    from benchmarks.projects import import_rows, project_on

    user = User.objects.get(username=ADMINISTRATOR)
    project = project_on("goods", by=user)
    examples = examples_of("goods")
    rows = [example[:2] for example in examples[:: max(1, len(examples) // sample) if sample else 1]]
    import_rows(project, "examples", [("text", "code"), *rows], by=user, finish_jobs=server.wait_for_jobs)
    version, path = active_version(project), server.home / "goods.keta"
    assert version
    with version.file.open("rb") as stored, path.open("wb") as copy:
        shutil.copyfileobj(stored, copy)
    return project.pk, path


def through_command(server: Server, model: Path, names: Path) -> float:
    start = time.perf_counter()
    server.run("classify", str(model), str(names), "--out", str(server.home / "by-command.xlsx"))
    return time.perf_counter() - start


def through_web(
    server: Server, client: httpx.Client, project_id: int, names: Path, rows: int
) -> dict[str, float]:
    """Seconds for each stage, with a user who answers at once."""
    marks = [time.perf_counter()]

    def finish(response: httpx.Response) -> str:
        page = response.raise_for_status().url.path
        server.wait_for_jobs()
        marks.append(time.perf_counter())
        return page

    with names.open("rb") as file:
        form = {"purpose": "names"}
        upload = finish(client.post(f"/projects/{project_id}/files/new/", data=form, files={"file": file}))
    finish(client.post(f"{upload}preview/", data={"import": ""}))
    export = finish(client.post(f"{upload}download/"))
    coded = client.get(f"{export}file/").raise_for_status().content
    end = time.perf_counter()

    check_coded(server.home / "by-web.xlsx", coded, rows)
    return {
        "upload and preview": marks[1] - marks[0],
        "import and coding": marks[2] - marks[1],
        "download": end - marks[2],
        "total": end - marks[0],
    }


def check_coded(path: Path, content: bytes, rows: int) -> None:
    path.write_bytes(content)
    with open_book(path) as book:
        coded = sum(bool(cells[1]) for _, cells in islice(book.sheets[0].rows(), 1, None))
    # A name that shares nothing with any example or title gets no code.
    if coded < 0.99 * rows:
        raise RuntimeError(f"Only {coded} of {rows} rows came back with a code")
