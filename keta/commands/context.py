"""The options of `keta train` for context columns, and what it says of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from keta.commands.options import pairs_option

if TYPE_CHECKING:
    from classifier import Hierarchy, Model
    from workbooks.layouts.layout import Layout


def context_options(command: Any) -> Any:
    options = [
        click.option(
            "--context-column",
            "context_columns",
            multiple=True,
            metavar="COLUMN",
            help="Learn from this column too, such as a supplier or a price. May be repeated.",
        ),
        pairs_option(
            "--context-key",
            "keys",
            metavar="COLUMN=FILE",
            help="A column of old codes, and the transition key that leads from them.",
        ),
        click.option(
            "--suggest-context", is_flag=True, help="Also try every other column, and say which help."
        ),
    ]
    for option in reversed(options):
        option(command)
    return command


def load_keys(paths: Mapping[str, str], hierarchy: "Hierarchy | None") -> dict[str, list[tuple[str, str]]]:
    from workbooks.codes import CodeMatcher
    from workbooks.formats.opener import open_book
    from workbooks.transitions import read_transition_key

    keys = {}
    for column, path in paths.items():
        if hierarchy is None:
            raise click.UsageError("--context-key needs --rubricator.")
        with open_book(path) as book:
            keys[column] = read_transition_key(book, new=CodeMatcher(hierarchy))
    return keys


def missing_columns(model: "Model", file: str, layouts: Sequence["Layout"]) -> Iterator[str]:
    from classifier.text.identity import fold

    present = {fold(name) for layout in layouts for name, _ in layout.other_columns}
    for column in model.columns:
        if fold(column) not in present:
            yield f'{file} has no column "{column}", so its rows are coded without it.'


def described(model: "Model") -> Iterator[str]:
    report = model.report["context"]
    yield from _columns(report["columns"])
    if "top1" in report:
        yield (
            "Of the rows held out of training, {top1:.1%} got the right code with context, "
            "and {top1_by_name:.1%} by name alone."
        ).format(**report)


def suggested(model: "Model") -> Iterator[str]:
    """`model` was given all the columns."""
    import shlex

    from classifier.context.findings import Finding

    found = model.report.get("context", {}).get("columns", [])
    found = sorted(found, key=lambda column: -(column["gain"] or 0))
    yield from _columns(found)
    helpful = [
        f"--context-column {shlex.quote(each['column'])}" for each in found if Finding(**each).suggested
    ]
    yield f"Train with: {' '.join(helpful)}" if helpful else "Keta finds no column to suggest."


def _columns(found: Sequence[dict[str, Any]]) -> Iterator[str]:
    from classifier.context.findings import Finding

    for finding in (Finding(**each) for each in found):
        kind = f" ({finding.kind})" if finding.kind else ""
        gain = (
            f" Alone, it adds {finding.points:.1f} points."
            if finding.used and round(finding.points or 0, 1)
            else ""
        )
        yield f'Column "{finding.column}"{kind}: {finding.remark}{gain}'
