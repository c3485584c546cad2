"""Options that say how a rubricator or a transition key is read, and Keta's questions put as options."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import click

from keta.commands.options import TableOptions, option_group, pairs_option

if TYPE_CHECKING:
    from workbooks.list_drafts import ListChoices, ListQuestion


@dataclass(frozen=True)
class ListOptions:
    shape: str | None = None
    parent_column: str | None = None
    columns: dict[str, str] = field(default_factory=dict)
    list_sheet: str | None = None
    list_encoding: str | None = None
    title_language: str | None = None


LIST_OPTIONS = [
    click.option(
        "--shape", metavar="NAME", help="Of a rubricator: parents, codes, indents, levels, paths, flat."
    ),
    click.option("--parent-column", metavar="COLUMN", help="The rubricator's column of parents."),
    pairs_option(
        "--column",
        "columns",
        metavar="COLUMN=ROLE",
        help="What a column of a rubricator or a key holds, such as C=code.",
        split=str.rpartition,  # a column's name may hold the sign
    ),
    click.option("--rubricator-sheet", "list_sheet", metavar="NAME", help="The rubricator's sheet."),
    click.option("--rubricator-encoding", "list_encoding", metavar="NAME", help="The rubricator's encoding."),
    click.option("--title-language", metavar="CODE", help="Of the titles, where a rubricator has several."),
]
list_options = option_group("listing", ListOptions, LIST_OPTIONS)


def choices_of(path: Path, table: TableOptions, listing: ListOptions) -> "ListChoices":
    from keta.commands.tables import chosen_sheets
    from workbooks.formats.opener import open_book
    from workbooks.list_drafts import ListChoices

    if len(table.text_columns) > 1:
        raise click.UsageError("A rubricator has one column of titles: give --text-column once.")
    named = {"code": table.code_column, "title": "".join(table.text_columns), "parent": listing.parent_column}
    columns = {column: role for role, column in named.items() if column} | listing.columns
    encoding, sheet = listing.list_encoding or table.encoding, listing.list_sheet or table.sheet
    if sheet is not None:
        with open_book(path, encoding=encoding, delimiter=table.delimiter) as book:
            sheet = chosen_sheets(book, sheet)[0].name
    return ListChoices(
        sheet, table.header_row, encoding, table.delimiter, listing.shape, listing.title_language, columns
    )


def asked(question: "ListQuestion") -> Iterator[str]:
    """The question, and each answer as the options that give it."""
    how = "Answer with:" if question.options else "Name them with --column COLUMN=ROLE."
    if any(option.choices.shape for option in question.options):
        how = "Answer with one of these, or with --code-column, --text-column and --parent-column:"
    yield f"{question.message} {how}"
    for option in question.options:
        choices = option.choices
        given = [
            ("--rubricator-sheet", choices.sheet),
            ("--rubricator-encoding", choices.encoding),
            ("--title-language", choices.language),
            ("--shape", choices.shape),
            *(("--column", f"{column}={role}") for column, role in choices.columns.items()),
        ]
        yield "    " + " ".join(f"{name} {shlex.quote(value)}" for name, value in given if value)
        yield "      " + " ".join(f"{option.summary} {' | '.join(option.samples)}".split())
