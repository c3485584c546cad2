"""Where in a sheet Keta's columns go, and how wide they are."""

import re
from collections.abc import Collection, Sequence
from typing import IO, NamedTuple

from workbooks.cells import FAR_COLUMNS, index_of
from workbooks.coded.wording import column_named
from workbooks.layouts.layout import Layout
from workbooks.xlsx.package import FILLED_CELL, PREFIX, pieces
from workbooks.xlsx.ranges import Area, Widening
from workbooks.xlsx.writer import EXCEL_COLUMNS, EXCEL_ROWS, too_large_for_xlsx

MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+)\d+:([A-Z]+)(\d+)""")
WIDTHS = {"keta_title": 50, "keta_alternatives": 50, "keta_path": 60, "keta_differences": 50}
USUAL_WIDTH = 20

COLUMNS = re.compile(rb"<(" + PREFIX + rb")cols\s*(?:/>|>(.*?)</\1cols\s*>)", re.S)
RANGE = re.compile(rb"<" + PREFIX + rb"col\s([^>]*?)/?>")
BOUND = re.compile(rb"""\b(min|max)=["'](\d+)["']\s*""")


class Placement(NamedTuple):
    columns: list[int]
    """One for each of Keta's names."""
    cleared: frozenset[int]
    """Those of an earlier coding."""
    header_row: int | None
    first_row: int
    text_column: int
    table_headers: dict[int, dict[int, str]]
    """The header cells of the columns that an Excel table gains, by row and column."""

    @property
    def widening(self) -> Widening:
        return Widening(_names_area(self.text_column, self.first_row), max(self.columns))


def _names_area(column: int, first_row: int) -> Area:
    return Area(column, first_row, column, EXCEL_ROWS)


def place_columns(
    sheet: IO[bytes], layout: Layout, names: Sequence[str], tables: Collection[Area]
) -> Placement:
    """An earlier coding's columns are used again; new ones go right of the values and merged cells.

    Where there is room for them beside the Excel table of names, they go there, so that it can take them in.
    """
    used: set[int] = set()
    for piece in pieces(sheet):
        used |= {index_of(letter.decode()) for letter in {letter for letter, _ in FILLED_CELL.findall(piece)}}
        merged = {(a, b) for a, b, row in MERGED.findall(piece) if int(row) >= (layout.header_row or 0)}
        for left, right in merged:
            used.update(range(index_of(left.decode()), index_of(right.decode()) + 1))
    used |= {column for table in tables for column in range(table.left, table.right + 1)}
    last = max(map(index_of, layout.text_columns))
    for index in sorted(used | {index_of(column.letter) for column in layout.columns}):
        if last < index <= last + FAR_COLUMNS:
            last = index
    earlier = {name: index_of(letter) for name, letter in layout.keta_columns.items()}
    text_column = index_of(layout.text_columns[0])
    wanted = sum(column_named(name) not in earlier for name in names)
    for table in tables:
        room = range(table.right + 1, table.right + 1 + wanted)
        if table.meets(_names_area(text_column, layout.first_row)) and used.isdisjoint(room):
            last = table.right
    fresh = iter(range(max([last, *earlier.values()]) + 1, 2 * EXCEL_COLUMNS))
    columns = [earlier[name] if name in earlier else next(fresh) for name in map(column_named, names)]
    if max(columns) >= EXCEL_COLUMNS:
        raise too_large_for_xlsx()
    return Placement(
        columns, frozenset(earlier.values()), layout.header_row, layout.first_row, text_column, {}
    )


def with_widths(head: bytes, prefix: bytes, names: dict[int, str]) -> bytes:
    """`head` is a sheet's XML up to its rows; `names` are the new columns, which are adjacent."""
    if not names:
        return head
    first, last = min(names) + 1, max(names) + 1
    ranges = [
        (index + 1, index + 1, b'width="%d" customWidth="1"' % _width_of(name))
        for index, name in names.items()
    ]
    old = COLUMNS.search(head)
    for attributes in RANGE.findall(old[2] or b"") if old else []:
        bounds = {name: int(number) for name, number in BOUND.findall(attributes)}
        low, high, rest = bounds.get(b"min", 1), bounds.get(b"max", 0), BOUND.sub(b"", attributes)
        # Ranges may not overlap, so one that covers the new columns is cut around them.
        ranges += [
            (a, b, rest) for a, b in ((low, min(high, first - 1)), (max(low, last + 1), high)) if a <= b
        ]
    listed = b"".join(b'<%scol min="%d" max="%d" %s/>' % (prefix, *span) for span in sorted(ranges))
    columns = b"<%scols>%s</%scols>" % (prefix, listed, prefix)
    return head[: old.start()] + columns + head[old.end() :] if old else head + columns


def _width_of(header: str) -> int:
    return WIDTHS.get(column_named(header) or "", max(USUAL_WIDTH, min(len(header), 40)))
