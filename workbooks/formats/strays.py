"""A copy of a workbook that far-away cells do not stretch. It is for the parser, and never written out.

A lone cell in a far column of its own is left out. One under the table may be an item, so it stays: the
empty rows above it are closed up for the parser, and put back when the sheet is read.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import accumulate, islice, pairwise, repeat
from typing import IO
from zipfile import ZipFile

from workbooks.cells import FAR_COLUMNS, FAR_ROWS, Cell, index_of, letter_of
from workbooks.formats.archives import edited
from workbooks.formats.extents import ODS_REPEATS, ODS_TAG, OdsCursor
from workbooks.xlsx.package import FILLED_CELL, PREFIX, pieces, sheet_parts

ADDRESS = re.compile(rb"""(<%s(?:row|c)(?=\s)[^>]*?\sr=["'][A-Z]*)(\d{1,9})""" % PREFIX)
ODS_VALUE = re.compile(rb"""\s\w+:(?:\w+-)?value(?:-type)?=(["']).*?\1""", re.S)

Gaps = dict[int, int]
"""How many empty rows were taken out after a row, by its number in the original, from the top down."""


class FilledCells:
    """Where a sheet's values are. Rows and columns count from 1."""

    def __init__(self) -> None:
        self.in_row: Counter[int] = Counter()
        self.in_column: Counter[int] = Counter()
        self.last_row: dict[int, int] = {}

    def add(self, row: int, column: int) -> None:
        self.in_row[row] += 1
        self.in_column[column] += 1
        self.last_row[column] = row

    def strays(self) -> dict[int, int]:
        """Their rows, by column."""
        table = [column for column, count in self.in_column.items() if count > 1]
        bottom, right = max(map(self.last_row.__getitem__, table), default=0), max(table, default=0)
        return {
            column: row
            for column, row in self.last_row.items()
            if self.in_column[column] == 1 and (row > bottom + FAR_ROWS or column > right + FAR_COLUMNS)
        }

    def kept_rows(self) -> list[int]:
        return sorted(self.in_row - Counter(self.strays().values()))


def with_gaps(rows: Iterator[list[Cell]], gaps: Gaps) -> Iterator[list[Cell]]:
    number = 0
    for above, length in gaps.items():
        yield from islice(rows, above - number)
        yield from repeat([], length)
        number = above + length
    yield from rows


def compact_xlsx(archive: ZipFile) -> tuple[IO[bytes], dict[str, Gaps]]:
    gaps, edits = {}, {}
    for sheet, part in sheet_parts(archive).items():
        filled = FilledCells()
        with archive.open(part) as file:
            for piece in pieces(file):
                for letter, row in FILLED_CELL.findall(piece):
                    filled.add(int(row), index_of(letter.decode()) + 1)
        spans = pairwise([0, *filled.kept_rows()])
        gaps[sheet] = {above: below - above - 1 for above, below in spans if below - above > FAR_ROWS}
        edits[part] = partial(_xlsx_pieces, filled.strays(), gaps[sheet])
    return edited(archive, edits), gaps


def _xlsx_pieces(strays: dict[int, int], gaps: Gaps, sheet: IO[bytes]) -> Iterator[bytes]:
    places = "|".join(f"{letter_of(column - 1)}{row}" for column, row in strays.items()).encode()
    stray = re.compile(rb"""<(%s)c(?=\s)[^>]*?\sr=["'](?:%s)["'].*?</\1c\s*>""" % (PREFIX, places), re.S)
    aboves, shifts = list(gaps), [0, *accumulate(gaps.values())]

    def moved(address: re.Match[bytes]) -> bytes:
        # A row inside a gap holds only styles, so any number does for it.
        row = int(address[2])
        return b"%s%d" % (address[1], max(row - shifts[bisect_left(aboves, row)], 1))

    for piece in pieces(sheet):
        piece = stray.sub(b"", piece) if strays else piece
        yield ADDRESS.sub(moved, piece) if gaps else piece


def compact_ods(archive: ZipFile) -> tuple[IO[bytes], dict[str, Gaps]]:
    by_sheet: dict[str, FilledCells] = defaultdict(FilledCells)
    at = OdsCursor()
    with archive.open("content.xml") as content:
        for piece in pieces(content, b"table-row"):
            for tag, attributes in ODS_TAG.findall(piece):
                if at.step(tag, attributes):
                    by_sheet[at.sheet].add(at.row, at.column)
    compactor = OdsCompactor(by_sheet)
    return edited(archive, {"content.xml": compactor.pieces}), compactor.gaps


class OdsCompactor:
    def __init__(self, by_sheet: Mapping[str, FilledCells]) -> None:
        self.strays = {sheet: filled.strays() for sheet, filled in by_sheet.items()}
        self.kept_rows = {sheet: filled.kept_rows() for sheet, filled in by_sheet.items()}
        self.gaps: dict[str, Gaps] = defaultdict(dict)
        self.at = OdsCursor()

    def pieces(self, content: IO[bytes]) -> Iterator[bytes]:
        return (ODS_TAG.sub(self._tag, piece) for piece in pieces(content, b"table-row"))

    def _tag(self, found: re.Match[bytes]) -> bytes:
        at, (tag, attributes) = self.at, found.groups()
        if at.step(tag, attributes) and at.column in self.strays[at.sheet]:
            # Without its type and value, a cell is empty whatever text it shows.
            return ODS_VALUE.sub(b"", found[0])
        if tag == b"table-row" and at.repeats > FAR_ROWS and self._is_in_gap():
            self.gaps[at.sheet][at.row - at.repeats + 1] = at.repeats - 1
            return ODS_REPEATS.sub(b'number-rows-repeated="1"', found[0])
        return found[0]

    def _is_in_gap(self) -> bool:
        rows = self.kept_rows.get(self.at.sheet, [])
        place = bisect_left(rows, self.at.row)
        return place < len(rows) and rows[place] > self.at.row
