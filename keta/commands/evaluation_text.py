"""An experiment's report, as `keta evaluate` prints it."""

from collections.abc import Iterator
from typing import Any

from classifier.evaluation import Report
from classifier.evaluation.sheets import FIGURES

SHOWN = 10
TEXT_WIDTH = 70


def describe(report: Report) -> str:
    best = next(result for result in report["methods"] if result["best"])
    parts = [
        _protocol(report),
        _figures(report),
        _deviations(report),
        _curves(report),
        _confusion(best),
        _missed(best),
    ]
    return "\n\n".join(filter(None, map("\n".join, parts)))


def _protocol(report: Report) -> Iterator[str]:
    protocol = report["protocol"]
    splits = f"{protocol['repeats']} random halves" if protocol["repeats"] else f"{protocol['folds']} folds"
    kept = "groups kept together" if protocol["by_group"] else "stratified"
    level = f" at level {protocol['level']}" if protocol["level"] else ""
    yield (
        f"{report['texts']:,} distinct texts, {report['codes']:,} codes{level}; {splits}, {kept}, "
        f"{protocol['scoring']} scoring. Intervals are 95%."
    )


def _figures(report: Report) -> Iterator[str]:
    rows = [
        [result["method"], *(f"{result[name]:.3f} ({_range(result['intervals'][name])})" for name in FIGURES)]
        for result in report["methods"]
    ]
    return _aligned([["Method", *FIGURES.values()], *rows])


def _deviations(report: Report) -> Iterator[str]:
    rows = [
        [
            result["method"],
            f"{result['sd']:.3f}",
            _range(result["mean_interval"]),
            f"{result['train_seconds']:.2f}",
            f"{result['test_seconds']:.2f}",
            _comparison(result["against_best"]),
        ]
        for result in report["methods"]
    ]
    header = [
        "Method",
        "Standard deviation",
        "Interval of the mean",
        "Training, s",
        "Test, s",
        "Against the best",
    ]
    return _aligned([header, *rows])


def _comparison(paired: dict[str, Any] | None) -> str:
    if paired is None:
        return "best"
    outcome = "worse" if paired["significant"] else "no clear difference"
    return f"{paired['difference']:+.3f}, p = {paired['p_value']:.2g}: {outcome}"


def _curves(report: Report) -> Iterator[str]:
    for curve in report["curves"]:
        points = ", ".join(f"{point['value']}: {point['accuracy']:.3f}" for point in curve["points"])
        yield f"Accuracy of {curve['method']} by {curve['option']}: {points}"


def _confusion(result: dict[str, Any]) -> Iterator[str]:
    """The matrix where it shows every code, and otherwise the worst pairs."""
    matrix = result["confusion"]
    codes = [label["code"] for label in matrix["labels"]]
    if matrix["level"] is None and all(codes):
        yield f"Confusion of {result['method']} (rows are given codes, columns predicted ones):"
        rows = [[code, *map(str, row)] for code, row in zip(codes, matrix["rows"], strict=True)]
        yield from _aligned([["", *codes], *rows])
    elif result["confused"]:
        yield f"Codes that {result['method']} confuses most:"
        rows = [
            [pair["given"]["code"], pair["predicted"]["code"], str(pair["texts"])]
            for pair in result["confused"]
        ]
        yield from _aligned([["Given", "Predicted", "Texts"], *rows[:SHOWN]])


def _missed(result: dict[str, Any]) -> Iterator[str]:
    rows = [
        [
            f"{miss['missed']} of {miss['tested']}",
            " | ".join(label["code"] for label in miss["given"]),
            miss["predicted"]["code"] if miss["predicted"] else "none",
            miss["text"],
        ]
        for miss in result["missed"][:SHOWN]
    ]
    if rows:
        yield f"Examples that {result['method']} missed most often:"
        yield from _aligned([["Missed", "Given", "Predicted", "Text"], *rows])


def _range(bounds: list[float]) -> str:
    return "{:.3f}-{:.3f}".format(*bounds)


def _aligned(rows: list[list[str]]) -> Iterator[str]:
    rows = [list(map(_one_line, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _one_line(cell: str) -> str:
    """Shortened, and with no control characters for a terminal to obey."""
    shown = "".join(character if character.isprintable() else " " for character in cell[:TEXT_WIDTH])
    return shown + "..." * (len(cell) > TEXT_WIDTH)
