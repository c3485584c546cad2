"""How far a sheet's cells reach, learned from its XML before it is parsed.

The parser keeps a sheet as a dense grid, so one stray cell far away would cost gigabytes.
"""

import re
from collections.abc import Iterable
from html import unescape
from typing import NamedTuple

from classifier.messages import InputError, gettext_noop
from workbooks.cells import index_of, letter_of
from workbooks.limits import OverLimit
from workbooks.xlsx.package import FILLED_CELL, PREFIX

HARMLESS_AREA = 5_000_000
LARGEST_AREA = 60_000_000
SPARSEST = 20

ODS_TAG = re.compile(rb"<" + PREFIX + rb"(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)>")
ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})["']""")
ODS_NAME = re.compile(rb""":name=(["'])(.*?)\1""")


class Extent(NamedTuple):
    rows: int
    columns: int
    cells: int

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def is_stretched(self) -> bool:
        return self.area > max(HARMLESS_AREA, SPARSEST * self.cells)


class OdsCursor:
    """An ods gives no addresses, only runs of rows and cells. This is the end of the latest run, from 1."""

    sheet = ""
    row = column = repeats = 0

    def step(self, tag: bytes, attributes: bytes) -> bool:
        """Whether the tag opens a cell with a value."""
        found = ODS_REPEATS.search(attributes) if b"-repeated" in attributes else None
        self.repeats = int(found[1]) if found else 1
        if tag == b"table":
            name = ODS_NAME.search(attributes)
            self.sheet, self.row = unescape(name[2].decode(errors="replace")) if name else "", 0
        elif tag == b"table-row":
            self.row, self.column = self.row + self.repeats, 0
        else:
            self.column += self.repeats
            return b"value-type" in attributes
        return False


def xlsx_extent(sheet: Iterable[bytes]) -> Extent:
    rows = columns = cells = 0
    for piece in sheet:
        if found := FILLED_CELL.findall(piece):
            letters, numbers = map(set, zip(*found, strict=True))
            rows = max(rows, *map(int, numbers))
            columns = max(columns, *(index_of(letter.decode()) + 1 for letter in letters))
            cells += len(found)
    return Extent(rows, columns, cells)


def ods_extents(content: Iterable[bytes]) -> list[Extent]:
    extents: dict[str, Extent] = {}
    at = OdsCursor()
    for piece in content:
        for tag, attributes in ODS_TAG.findall(piece):
            if at.step(tag, attributes):
                _, columns, cells = extents.get(at.sheet, (0, 0, 0))
                extents[at.sheet] = Extent(at.row, max(at.column, columns), cells + 1)
    return list(extents.values())


def check_extents(name: str, parsed: list[Extent], saved: list[Extent]) -> None:
    """`parsed` are those of the copy that the parser gets, and `saved` those that the user sees."""
    if any(extent.is_stretched for extent in parsed):
        extent = max(saved, key=lambda extent: (extent.is_stretched, extent.area))
        raise InputError(
            gettext_noop(
                "%(name)s has a stray cell far from its table: a sheet reaches %(corner)s. "
                "Delete the rows and columns beyond the table, and save it again."
            ),
            name=name,
            corner=f"{letter_of(extent.columns - 1)}{extent.rows}",
        )
    if any(extent.area > LARGEST_AREA for extent in parsed):
        raise OverLimit(
            gettext_noop("A sheet of %(name)s has more cells than the limit of %(limit)s. Save it as CSV."),
            name=name,
            limit=f"{LARGEST_AREA:,}",
        )
