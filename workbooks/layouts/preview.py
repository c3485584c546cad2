"""What a layout makes of a sheet, for the user to check."""

from dataclasses import dataclass, field, replace
from itertools import islice

from workbooks.cells import text_of
from workbooks.formats.book import Book
from workbooks.layouts.layout import Layout
from workbooks.rows.items import ItemRow, Skipped, read_rows

TOP_ROWS = 15
SHOWN_LENGTH = 200


@dataclass
class Preview:
    top: list[tuple[int, list[str]]]
    """The sheet's first rows as they are, to pick a header from."""
    sample: list[ItemRow] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    last: ItemRow | None = None
    too_long: Skipped | None = None
    """The first row whose name is past the limit."""
    items: int = 0
    items_with_code: int = 0
    skipped_count: int = 0
    complete: bool = True


def preview(
    book: Book, layout: Layout, sample: int = 20, skipped: int = 50, scan: int | None = None
) -> Preview:
    """Counts the whole sheet, or its first `scan` rows."""
    top = islice(book.sheet(layout.sheet).rows(), max(TOP_ROWS, layout.first_row + 2))
    found = Preview([(number, [text_of(cell)[:SHOWN_LENGTH] for cell in cells]) for number, cells in top])
    if not layout.text_columns:
        return found
    for row in read_rows(book, [replace(layout, include=True)]):
        if found.items + found.skipped_count == scan:
            found.complete = False
            break
        if isinstance(row, ItemRow):
            found.items += 1
            found.last = row
            found.items_with_code += bool(row.code)
            if len(found.sample) < sample:
                found.sample.append(row)
        else:
            found.skipped_count += 1
            if row.kind == "too_long" and not found.too_long:
                found.too_long = row
            if len(found.skipped) < skipped:
                found.skipped.append(row)
    return found
