"""Stream a file's items."""

from collections.abc import Iterable, Iterator
from itertools import islice

from workbooks.formats.book import Book
from workbooks.layouts.layout import Layout
from workbooks.limits import check_row_count
from workbooks.rows.row import ItemRow, Skipped
from workbooks.rows.row_kinds import RowSorter

__all__ = ["ItemRow", "Skipped", "count_rows", "included", "read_items", "read_rows"]


def included(layouts: Iterable[Layout]) -> list[Layout]:
    return [layout for layout in layouts if layout.include]


def count_rows(book: Book, layouts: Iterable[Layout]) -> int:
    """The filled rows under the headers. A file past the limit is refused here, before any work is done."""
    count = 0
    for layout in included(layouts):
        sheet = book.sheet(layout.sheet)
        above = islice(sheet.read(), layout.first_row - 1)
        count += sheet.size.rows - sum(cells.count("") < len(cells) for cells in above)
        check_row_count(book.name, count)
    return count


def read_rows(book: Book, layouts: Iterable[Layout]) -> Iterator[ItemRow | Skipped]:
    """Every row under the headers that holds anything, in the file's order."""
    layouts = included(layouts)
    count_rows(book, layouts)
    for layout in layouts:
        yield from RowSorter(book.sheet(layout.sheet), layout).rows()


def read_items(book: Book, layouts: Iterable[Layout]) -> Iterator[ItemRow]:
    return (row for row in read_rows(book, layouts) if isinstance(row, ItemRow))
