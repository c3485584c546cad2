"""How a table of names is read: its sheets, header, columns and skipped rows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from keta.commands.inspections import Inspection, short
from keta.commands.options import TableOptions
from keta.commands.tables import open_table, place_in, refuse_long_text, with_option
from workbooks.formats.book import Book
from workbooks.layouts.layout import Layout
from workbooks.layouts.preview import Preview, preview
from workbooks.rows.items import count_rows

SHOWN_ITEMS = 3
SHOWN_SKIPPED = 20
DELIMITERS = {"": "one name a line", "\t": "tabs", ",": "commas", ";": "semicolons"}


def inspect(file: Path, table: TableOptions) -> Inspection:
    with open_table(file, table) as (book, layouts):
        count_rows(book, layouts)
        seen = [(layout, preview(book, layout, SHOWN_ITEMS, SHOWN_SKIPPED)) for layout in layouts]
    seen = [(layout, found) for layout, found in seen if found.items] or seen
    for _, found in seen:
        if found.too_long:
            refuse_long_text(book, found.too_long)
    return Inspection(
        [_as_json(book, layout, found) for layout, found in seen if found.items],
        "\n\n".join("\n".join(_as_lines(book, layout, found)) for layout, found in seen),
    )


def _as_json(book: Book, layout: Layout, found: Preview) -> dict[str, Any]:
    return {
        "sheet": layout.sheet or None,
        "header_row": layout.header_row,
        "text_column": layout.text_columns[0],
        "code_column": layout.code_column,
        "items": found.items,
        "questions": [str(question.message) for question in layout.questions],
        "header_rows": layout.header_rows,
        "text_columns": layout.text_columns,
        "id_column": layout.id_column,
        "amount_column": layout.amount_column,
        "level": layout.level or None,
        "items_with_code": found.items_with_code if layout.code_column else None,
        "first_row": found.sample[0].row,
        "first_text": found.sample[0].text,
        "last_row": found.last and found.last.row,
        "last_text": found.last and found.last.text,
        "skipped": found.skipped_count,
        "encoding": book.encoding,
        "delimiter": book.delimiter,
    }


def _as_lines(book: Book, layout: Layout, found: Preview) -> Iterator[str]:
    columns = {column.letter: str(column) for column in layout.columns}
    rows = layout.header_rows
    yield place_in(book, layout.sheet)
    if book.delimiter is not None:
        yield f"  Format   {book.encoding}, {DELIMITERS.get(book.delimiter, book.delimiter)}"
    yield "  Header   " + (
        "none" if not rows else f"rows {rows[0]} to {rows[-1]}" if rows[1:] else f"row {rows[0]}"
    )
    yield "  Names    " + " + ".join(columns[letter] for letter in layout.text_columns)
    for title, letter in (
        ("Codes", layout.code_column),
        ("Ids", layout.id_column),
        ("Amounts", layout.amount_column),
    ):
        yield f"  {title:<9}{columns[letter] if letter else 'none'}"
    for level in layout.levels:
        chosen = " (the items)" if level.number == layout.level else ""
        yield f"  Level {level.number}  {level.rows:,} rows{chosen}: {short(' | '.join(level.names))}"
    yield f"  Items    {found.items:,}" + (
        f", of which {found.items_with_code:,} with a code" if layout.code_column else ""
    )
    for item in found.sample:
        yield f"    row {item.row}: {short(' | '.join(filter(None, [item.text[:60], item.code])))}"
    yield f"  Skipped  {found.skipped_count:,}"
    for row in found.skipped:
        yield f"    row {row.row}: {row.reason} {short(' | '.join(filter(None, row.values())))}"
    if found.skipped_count > len(found.skipped):
        yield f"    and {found.skipped_count - len(found.skipped):,} more"
    for question in layout.questions:
        yield f"  Question {with_option(question)}"
