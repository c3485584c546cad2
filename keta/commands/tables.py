"""Open a table as the command line's options say."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from keta.commands.options import TableOptions
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book, Sheet
from workbooks.formats.opener import open_book
from workbooks.layouts.layout import Choices, Layout, NoSuchPlace, Question
from workbooks.layouts.sheets import guess_layout, select_sheets
from workbooks.rows.items import included
from workbooks.rows.row import Skipped

ANSWERS = {
    "text": "--text-column",
    "code": "--code-column",
    "level": "--item-level",
    "encoding": "--encoding",
    "decimal_mark": "--decimal-mark, a point or a comma",
}


@contextmanager
def open_table(
    path: Path, table: TableOptions, codes: CodeMatcher | None = None, context_columns: Sequence[str] = ()
) -> Iterator[tuple[Book, list[Layout]]]:
    """The book, and the layouts of its sheets with items."""
    choices = Choices(
        header_row=table.header_row,
        text_columns=list(table.text_columns) or None,
        code_column=table.code_column,
        context_columns=list(context_columns) or None,
        keep_all=table.keep_all,
        level=table.item_level,
        kept_rows=list(table.kept_rows),
        left_out_rows=list(table.left_out_rows),
        decimal_mark=table.decimal_mark,
    )
    with open_book(path, encoding=table.encoding, delimiter=table.delimiter) as book:
        guesses, misfits = [], []
        for sheet in chosen_sheets(book, table.sheet):
            try:
                guesses.append(guess_layout(book, sheet, choices, codes))
            except NoSuchPlace as misfit:
                # A column or row named on the command line need not exist on every sheet.
                misfits.append(misfit)
        found = [guess for guess in guesses if guess]
        if misfits and not found:
            raise misfits[0]
        layouts = included(select_sheets(book, found))
        if (table.kept_rows or table.left_out_rows) and len(layouts) > 1:
            raise click.ClickException(
                f"{book.name} has names on several sheets. Say whose rows you mean with --sheet."
            )
        yield book, layouts


def chosen_sheets(book: Book, wanted: str | None) -> list[Sheet]:
    if wanted is None:
        return book.sheets
    found = (
        [sheet for sheet in book.sheets if sheet.name == wanted]
        or [sheet for sheet in book.sheets if sheet.name.strip().casefold() == wanted.strip().casefold()]
        or [sheet for number, sheet in enumerate(book.sheets, 1) if str(number) == wanted]
    )
    if not found:
        names = ", ".join(f'"{sheet.name}"' for sheet in book.sheets if sheet.name)
        others = f"Its sheets are {names}." if names else "It is a single table."
        raise click.ClickException(f'{book.name} has no sheet "{wanted}". {others}')
    return found[:1]


def refuse_to_guess(book: Book, layouts: list[Layout], *roles: str) -> None:
    """Nobody is there to answer a question, so it is a failure that names the candidates.

    The encoding and the level always matter, since they decide what the names are.
    """
    for layout in layouts:
        for question in layout.questions:
            if question.role in (*roles, "encoding", "level"):
                raise click.ClickException(f"{place_in(book, layout.sheet)}: {with_option(question)}")


def with_option(question: Question) -> str:
    return f"{question.message} Choose with {ANSWERS[question.role]}."


def refuse_long_text(book: Book, row: Skipped) -> None:
    if row.kind == "too_long":
        raise click.ClickException(f"{place_in(book, row.sheet)}, row {row.row}: {row.reason}")


def place_in(book: Book, sheet: str) -> str:
    return f'{book.name}, sheet "{sheet}"' if len(book.sheets) > 1 else book.name
