"""The desk's code search: how often a name's head phrase has the right code among the first ten found."""

import argparse
import random
import re
import time
from typing import TYPE_CHECKING, Any

from benchmarks.coding_sets import examples_of
from benchmarks.scratch import scratch_site
from classifier import Example

if TYPE_CHECKING:
    from annotation.projects.models import Project

SETS = ("procurement", "diagnoses", "naics")
QUERIES, FIRST = 400, 10
CLAUSE_END = re.compile(r'[,;:(«"/]| (?:for|of|with|для|из|при|с) ')
WORD = re.compile(r"[^\W\d_]{3,}")


def head_phrase(name: str) -> str:
    """Two words of the first clause: its last in English, where the noun comes last, and else its first."""
    words = next(filter(None, map(WORD.findall, CLAUSE_END.split(name.lower()))), [name])
    return " ".join(words[-2:] if name.isascii() else words[:2])


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks search")
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--tune", action="store_true", help="ask about the last fifth of train.csv instead")
    chosen = parser.parse_args(arguments)
    with scratch_site():
        return {name: measure(name, chosen.tune) for name in chosen.sets}


def measure(name: str, tune: bool) -> dict[str, Any]:
    from annotation.accounts.models import User
    from annotation.jobs.runner import run_due_jobs
    from annotation.training.encoders import recommendation_for, switch_encoder_off, switch_encoder_on
    from annotation.training.versions.schedule import bring_up_to_date
    from benchmarks.projects import import_rows, project_on

    def finish_jobs() -> None:
        run_due_jobs("search", raise_bugs=True)

    taught, asked = examples_of(name), examples_of(name, "test")
    if tune:
        taught = random.Random(0).sample(taught, len(taught))
        taught, asked = taught[: len(taught) * 4 // 5], taught[len(taught) * 4 // 5 :]
    asked = random.Random(0).sample(asked, min(QUERIES, len(asked)))
    expert = User.objects.create_user(name)
    project = project_on(name, by=expert)
    bring_up_to_date(project)
    finish_jobs()
    figures = {"no examples": figures_of(project, asked)}
    if has_encoder := bool(recommendation_for(project)):
        switch_encoder_on(project, by=expert)
        finish_jobs()
        figures["no examples, encoder"] = figures_of(project, asked)
        switch_encoder_off(project, by=expert)
    rows = [("name", "code"), *((each.text, each.code) for each in taught)]
    import_rows(project, "examples", rows, by=expert, finish_jobs=finish_jobs)
    figures["all examples"] = figures_of(project, asked)
    if has_encoder:
        switch_encoder_on(project, by=expert)
        finish_jobs()
        figures["all examples, encoder"] = figures_of(project, asked)
    return figures


def figures_of(project: "Project", asked: list[Example]) -> dict[str, float]:
    from annotation.review.code_search import find_codes
    from annotation.rubricators.search import search_codes

    tree, queries = project.tree(), [head_phrase(each.text) for each in asked]
    find_codes(project, queries[0])  # builds the indexes
    started = time.process_time()
    found = [[tree.code_of[each.code_id] for each in find_codes(project, query)] for query in queries]
    seconds = time.process_time() - started
    listed = [[node.code for node in search_codes(project.require_rubricator(), query)] for query in queries]

    def share(lists: list[list[str]], first: int) -> float:
        return sum(each.code in codes[:first] for each, codes in zip(asked, lists, strict=True)) / len(asked)

    return {
        "rubricator alone": share(listed, FIRST),
        "first ten": share(found, FIRST),
        "first": share(found, 1),
        "empty": found.count([]) / len(found),
        "milliseconds": 1000 * seconds / len(found),
    }


def show(figures: dict[str, Any]) -> str:
    rows = [(name, size, row) for name, sizes in figures.items() for size, row in sizes.items()]
    lines = [" " * 35 + "".join(f"{key:>18}" for key in rows[0][2])]
    lines += [
        f"{name:<13}{size:<22}" + "".join(f"{v:>18.3f}" for v in row.values()) for name, size, row in rows
    ]
    return "\n".join(lines)
