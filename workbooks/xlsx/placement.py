"""Where in a sheet Keta's columns go."""

import re
from collections.abc import Sequence
from typing import IO, NamedTuple

from workbooks.cells import FAR_COLUMNS, index_of
from workbooks.layouts.layout import Layout
from workbooks.tables import EXCEL_COLUMNS, too_large_for_xlsx
from workbooks.xlsx.package import FILLED_CELL, pieces

MERGED = re.compile(rb"""mergeCell\s+ref=["'][A-Z]+\d+:([A-Z]+)(\d+)""")


class Placement(NamedTuple):
    columns: list[int]
    """One for each of Keta's names."""
    cleared: frozenset[int]
    """Those of an earlier coding."""
    header_row: int | None
    first_row: int
    text_column: int


def place_columns(sheet: IO[bytes], layout: Layout, names: Sequence[str]) -> Placement:
    """An earlier coding's columns are used again; new ones go right of the values and merged cells."""
    taken = {column.letter.encode() for column in layout.columns}
    for piece in pieces(sheet):
        taken |= {letter for letter, _ in FILLED_CELL.findall(piece)}
        taken |= {letter for letter, row in MERGED.findall(piece) if int(row) >= (layout.header_row or 0)}
    last = max(map(index_of, layout.text_columns))
    for index in sorted(index_of(letter.decode()) for letter in taken):
        if last < index <= last + FAR_COLUMNS:
            last = index
    earlier = {name: index_of(letter) for name, letter in layout.keta_columns.items()}
    fresh = iter(range(max([last, *earlier.values()]) + 1, 2 * EXCEL_COLUMNS))
    columns = [earlier[name.lower()] if name.lower() in earlier else next(fresh) for name in names]
    if max(columns) >= EXCEL_COLUMNS:
        raise too_large_for_xlsx()
    text_column = index_of(layout.text_columns[0])
    return Placement(columns, frozenset(earlier.values()), layout.header_row, layout.first_row, text_column)
