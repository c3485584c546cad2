"""The four sets of longer texts in ../shared, and a method's figures on them."""

import csv
import sys
from collections.abc import Callable
from statistics import median
from typing import Any

from benchmarks.coding_sets import SHARED
from classifier import Example, InputError
from classifier.evaluation import Experiment, Protocol
from classifier.evaluation.scores import SplitScore, figures
from classifier.methods import create
from classifier.methods.base import Method

PROTOCOLS = {
    "ru-films": Protocol(by_group=True),
    "zh-book": Protocol(),
    "zh-notebook": Protocol(),
    "tr-authors": Protocol(folds=10),
}


def experiment_on(name: str) -> Experiment:
    path = SHARED / "data" / "documents" / f"{name}.csv"
    if not path.is_file():
        raise InputError("There is no set of documents at %(path)s.", path=path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        examples = [
            Example(row["text"], row["code"], group=row.get("group", "")) for row in csv.DictReader(file)
        ]
    return Experiment(examples, protocol=PROTOCOLS[name])


def cross_validated(
    experiment: Experiment, method: str, make: Callable[[str], Method] = create
) -> dict[str, Any]:
    outcomes = [experiment.run(method, split, make=make) for split in range(experiment.protocol.splits)]
    if error := next((outcome["error"] for outcome in outcomes if "error" in outcome), None):
        raise InputError(error["template"], **error["values"])
    tallies = [SplitScore.of(experiment, outcome) for outcome in outcomes]
    found = {name: float(figure[0]) for name, figure in figures(experiment, tallies).items()}
    print(f"{method}: {found['accuracy']:.4f}", file=sys.stderr, flush=True)
    return {
        "accuracy": round(found["accuracy"], 4),
        "macro_f1": round(found["macro_f1"], 4),
        "train_seconds": round(median(outcome["train_seconds"] for outcome in outcomes), 3),
        "test_seconds": round(median(outcome["test_seconds"] for outcome in outcomes), 3),
    }
