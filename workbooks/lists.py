"""A sheet read whole, as rubricators and transition keys are."""

from collections.abc import Iterator

from workbooks.cells import FAR_ROWS
from workbooks.formats.book import Book, Sheet
from workbooks.formats.opener import empty, no_rows
from workbooks.layouts.headers import find_table
from workbooks.layouts.lines import Line, Table, filled_lines


def tables_of(book: Book, header_row: int | None = None) -> Iterator[tuple[Sheet, Table]]:
    """The sheets with rows, those with a header first. Raises if there are none."""
    header_row = 1 if book.format == "jsonl" else header_row
    found = [(sheet, table) for sheet in book.sheets if (table := find_table(sheet, header_row)).body]
    if not found:
        raise no_rows(book.name) if any(sheet.size.rows for sheet in book.sheets) else empty(book.name)
    return iter(sorted(found, key=lambda pair: (pair[0].hidden, not pair[1].header, len(pair[1].body) < 10)))


def body_of(sheet: Sheet, table: Table) -> Iterator[Line]:
    """Every filled row under the header, less repeats of the header and stray cells far below."""
    header = [line.texts for line in table.header]
    last = table.body[0].number
    for line in filled_lines(sheet, last):
        if line.texts not in header and (len(line.texts) > 1 or line.number <= last + FAR_ROWS):
            last = line.number
            yield line
