"""What context columns add on the two sets that have them, and what a random column costs."""

import random
from time import process_time
from typing import Any

import classifier
from benchmarks import coding_sets
from classifier import Example, Record

COLUMNS = {
    "jobs-h2b": ["employer", "naics", "wage", "wage_unit", "workers", "need"],
    "contracts-pt": ["buyer", "supplier", "contract_type", "price", "days", "district"],
}
FIGURES = ("top1", "top5", "auto", "auto_right", "ece", "training_seconds", "rows_a_second")


def run(arguments: list[str]) -> dict[str, Any]:
    chosen = coding_sets.choose(arguments, tuple(COLUMNS), peers=())
    return {
        name: {
            "name alone": measure(name, []),
            "a random column": measure(name, ["random"]),
            "context": measure(name, COLUMNS[name]),
        }
        for name in chosen.sets
    }


def measure(name: str, columns: list[str]) -> dict[str, Any]:
    """Times are of the processor."""
    generator = random.Random(0)
    training, test = (
        [row | {"random": f"shop {generator.randrange(300)}"} for row in coding_sets.rows_of(name, part)]
        for part in ("train", "test")
    )
    examples = [Example(row["text"], row["code"], context=row) for row in training]
    hierarchy, started = coding_sets.hierarchy_of(name), process_time()
    model = classifier.train(examples, hierarchy, context_columns=columns)
    trained = process_time()
    answers = model.classify([Record(row["text"], row) for row in test])
    times = {"training_seconds": trained - started, "rows_a_second": len(test) / (process_time() - trained)}
    return (
        coding_sets.score(name, answers) | times | {"columns": model.report.get("context", {}).get("columns")}
    )


def show(figures: dict[str, Any]) -> str:
    lines = [" " * 30 + "".join(f"{figure:>17}" for figure in FIGURES)]
    for name, runs in figures.items():
        for title, found in runs.items():
            cells = (" " * 17 if found[key] is None else f"{found[key]:>17.3f}" for key in FIGURES)
            lines.append(f"{name:<14}{title:<16}{''.join(cells)}")
    return "\n".join(lines)
