"""Open a table as the command line's options say."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from keta.commands.options import TableOptions
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book, Sheet
from workbooks.formats.opener import open_book
from workbooks.layouts.layout import Choices, Layout, NoSuchPlace
from workbooks.layouts.sheets import guess_layout, select_sheets
from workbooks.rows.items import included
from workbooks.rows.row import Skipped


@contextmanager
def open_table(
    path: Path, table: TableOptions, codes: CodeMatcher | None = None
) -> Iterator[tuple[Book, list[Layout]]]:
    """The book, and the layouts of its sheets with items."""
    choices = Choices(
        header_row=table.header_row,
        text_columns=list(table.text_columns) or None,
        code_column=table.code_column,
        keep_all=table.keep_all,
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
        yield book, included(select_sheets(book, found))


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
    """Nobody is there to answer a question, so it is a failure that names the candidates."""
    for layout in layouts:
        for question in layout.questions:
            if question.role in roles:
                where = place_in(book, layout.sheet)
                raise click.ClickException(
                    f"{where}: {question.message} Choose with --{question.role}-column."
                )


def refuse_long_text(book: Book, row: Skipped) -> None:
    if row.kind == "too_long":
        raise click.ClickException(f"{place_in(book, row.sheet)}, row {row.row}: {row.reason}")


def place_in(book: Book, sheet: str) -> str:
    return f'{book.name}, sheet "{sheet}"' if len(book.sheets) > 1 else book.name
