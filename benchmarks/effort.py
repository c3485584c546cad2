"""How many decisions an expert needs, starting with no labels, until 95% of rows are right."""

import argparse
import os
import tempfile
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Any

from benchmarks.coding_sets import examples_of
from benchmarks.server import NOT_INHERITED
from classifier.text.identity import fold
from keta.startup import open_database

if TYPE_CHECKING:
    from annotation.accounts.models import User
    from annotation.projects.models import Project

SETS = ("assets", "naics")
GOAL = 0.95
RETRAINING_SHARE = 0.025


def run(arguments: list[str]) -> dict[str, Any]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks effort")
    parser.add_argument("sets", nargs="*", default=SETS)
    names = parser.parse_args(arguments).sets
    with tempfile.TemporaryDirectory(prefix="keta-effort-", ignore_cleanup_errors=True) as home:
        for name in NOT_INHERITED:
            os.environ.pop(name, None)
        os.environ["KETA_HOME"] = home
        open_database()
        from annotation.accounts.models import User
        from annotation.labels.signals import labels_changed
        from annotation.training.versions.schedule import note_changes

        # Predictions change only at a training, not after each answer, which would take hours to simulate.
        labels_changed.disconnect(note_changes)
        expert = User.objects.create_user("simulated expert")
        return {name: simulate(name, expert) for name in names}


def show(figures: dict[str, Any]) -> str:
    lines = ["| set | rows | distinct texts | decisions | trainings |", "|---|---|---|---|---|"]
    for name, each in figures.items():
        lines.append(
            f"| {name} | {each['rows']:,} | {each['texts']:,} | {each['decisions']:,} | {each['trainings']} |"
        )
    return "\n".join(lines)


def simulate(name: str, expert: "User") -> dict[str, int]:
    """The expert takes what the queue gives and answers with the text's commonest code."""
    from annotation.jobs.runner import run_due_jobs
    from annotation.labels.models import Case
    from annotation.review.desk import answer
    from annotation.review.queue import next_case
    from annotation.review.selection import Selection
    from annotation.rubricators.models import Code
    from annotation.training.versions.schedule import bring_up_to_date
    from benchmarks.projects import import_rows, project_on

    def finish_jobs() -> None:
        run_due_jobs("effort", raise_bugs=True)

    examples = examples_of(name, "train") + examples_of(name, "test")
    truth: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        truth[fold(example.text)][example.code] += 1
    project = project_on(name, by=expert)
    rows = [["name"], *([example.text] for example in examples)]
    import_rows(project, "names", rows, by=expert, finish_jobs=finish_jobs)
    codes = {code.code: code for code in Code.objects.filter(rubricator=project.rubricator)}
    between_trainings = max(1, round(len(truth) * RETRAINING_SHARE))

    decisions, wrong, allowed = 0, wrong_rows(project, truth), (1 - GOAL) * len(examples)
    while wrong.total() > allowed:
        case = next_case(project, expert) or next_case(project, expert, Selection([Case.State.AUTO]))
        if case is None:
            raise RuntimeError(f"The queue ran out with {wrong.total()} rows wrong")
        answer(case, codes[truth[case.text.folded].most_common(1)[0][0]], by=expert)
        del wrong[case.text.folded]
        decisions += 1
        if decisions % between_trainings == 0:
            bring_up_to_date(project)
            finish_jobs()
            wrong = wrong_rows(project, truth)
            print(f"{name}: {decisions} decisions, {1 - wrong.total() / len(examples):.2%} right", flush=True)
    trainings = project.model_versions.count()
    return {"rows": len(examples), "texts": len(truth), "decisions": decisions, "trainings": trainings}


def wrong_rows(project: "Project", truth: dict[str, Counter[str]]) -> Counter[str]:
    """By folded text. A row is right with any code that the set gives its text."""
    code_of = dict(project.cases.values_list("text__folded", "code__code"))
    return Counter({text: codes.total() for text, codes in truth.items() if code_of.get(text) not in codes})
