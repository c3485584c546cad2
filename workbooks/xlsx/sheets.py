"""Put new cells into the rows of a sheet's XML."""

import re
from collections.abc import Iterator, Sequence

from workbooks.cells import index_of, letter_of
from workbooks.coded.answers import Added
from workbooks.xlsx.package import PREFIX
from workbooks.xlsx.placement import Placement, with_widths
from workbooks.xlsx.writer import cell_content

ROW = re.compile(rb"<(" + PREFIX + rb")row(?=[\s/>])([^>]*?)(?:/>|>(.*?)</\1row\s*>)", re.S)
CELL = re.compile(rb"<(" + PREFIX + rb")c(?=[\s/>])([^>]*?)(?:/>|>.*?</\1c\s*>)", re.S)
LAST_CELL = re.compile(rb""".*<""" + PREFIX + rb"""c(?=[\s/>])(?:[^>]*?\sr=["']([A-Z]+))?""", re.S)
ROW_NUMBER = re.compile(rb"""\sr=["'](\d+)""")
CELL_LETTER = re.compile(rb"""\sr=["']([A-Z]+)""")
STYLE = re.compile(rb"""\ss=["'](\d+)""")
SPANS = re.compile(rb"""\sspans=["'][^"']*["']""")
DIMENSION = re.compile(rb"""(dimension\s+ref=["'])(?:([A-Z]+\d+):)?([A-Z]+)(\d+)""")
SHEET_DATA = re.compile(rb"<(" + PREFIX + rb")sheetData\b")


class SheetPatcher:
    def __init__(
        self,
        placement: Placement,
        names: Sequence[str],
        rows: Iterator[tuple[int, Added]],
        text_style: int | None,
    ) -> None:
        self.placement, self.names, self.rows = placement, names, rows
        self.text_style = b"" if text_style is None else b' s="%d"' % text_style
        self.letters = {column: letter_of(column).encode() for column in placement.columns}
        self.touched = {*placement.columns, *placement.cleared}
        self.leftmost = min(self.touched)
        self.number = 0
        self.next_row, self.next_cells = next(rows, (0, ()))
        self.in_rows = self.missed_a_row = False

    @property
    def placed_all(self) -> bool:
        """After the last piece: whether every answer found its row."""
        return not self.missed_a_row and not self.next_row

    def patch(self, piece: bytes) -> bytes:
        """Pieces come in order, and none ends inside a row."""
        head = b""
        if not self.in_rows:
            start = SHEET_DATA.search(piece)
            if not start:
                return piece
            self.in_rows = True
            head, piece = self._head(piece[: start.start()], start[1]), piece[start.start() :]
        piece = ROW.sub(self._row, piece)
        end = piece.find(b"sheetData", max(piece.rfind(b"row>"), 0))
        return head + (piece if end < 0 else piece[:end] + self.placement.widening.ranges(piece[end:]))

    def _head(self, head: bytes, prefix: bytes) -> bytes:
        def widen(found: re.Match[bytes]) -> bytes:
            last = letter_of(max(index_of(found[3].decode()), *self.placement.columns))
            return found[1] + (found[2] or b"A1") + b":" + last.encode() + found[4]

        placed = zip(self.placement.columns, self.names, strict=True)
        fresh = {column: name for column, name in placed if column not in self.placement.cleared}
        return with_widths(DIMENSION.sub(widen, head), prefix, fresh)

    def _row(self, row: re.Match[bytes]) -> bytes:
        prefix, attributes, body = row[1], row[2], row[3] or b""
        stated = ROW_NUMBER.search(attributes)
        self.number = int(stated[1]) if stated else self.number + 1
        while 0 < self.next_row < self.number:
            self.missed_a_row = True
            self.next_row, self.next_cells = next(self.rows, (0, ()))
        if self.number == self.placement.header_row or self.placement.table_headers.get(self.number):
            added = self._header_cells(prefix, body)
        elif self.number == self.next_row:
            added = self._cells(prefix, self.next_cells, self.text_style)
        elif self.placement.cleared and self.number >= self.placement.first_row:
            added = {}
        else:
            return row[0]
        if self.number == self.next_row:
            self.next_row, self.next_cells = next(self.rows, (0, ()))
        return b"<%srow%s>%s</%srow>" % (
            prefix,
            SPANS.sub(b"", attributes),
            self._merged(body, added),
            prefix,
        )

    def _cells(self, prefix: bytes, values: Added, text_style: bytes) -> dict[int, bytes]:
        cells = {}
        for column, value in zip(self.placement.columns, values, strict=False):
            start = b'<%sc r="%s%d"' % (prefix, self.letters[column], self.number)
            cells[column] = (
                start + (text_style if isinstance(value, str) else b"") + cell_content(value, prefix)
            )
        return cells

    def _header_cells(self, prefix: bytes, body: bytes) -> dict[int, bytes]:
        names = dict(zip(self.placement.columns, self.names, strict=True))
        names |= self.placement.table_headers.get(self.number, {})
        style = self._header_style(body)
        return {
            column: b'<%sc r="%s%d"%s' % (prefix, letter_of(column).encode(), self.number, style)
            + cell_content(name, prefix)
            for column, name in sorted(names.items())
        }

    def _merged(self, body: bytes, added: dict[int, bytes]) -> bytes:
        """The row's cells in column order, the new in place of any that stood there."""
        last = LAST_CELL.match(body)
        leftmost = min(self.leftmost, next(iter(added), self.leftmost))
        if last and last[1] and index_of(last[1].decode()) < leftmost and b"extLst" not in body:
            return body + b"".join(added.values())
        kept = {}
        end = 0
        for column, cell in _cells_of(body):
            end = cell.end()
            if column not in self.touched:
                kept[column] = cell[0]
        return b"".join(cell for _, cell in sorted((kept | added).items())) + body[end:]

    def _header_style(self, body: bytes) -> bytes:
        """That of the cell that names the text column, so that the new names look like their neighbours."""
        for column, cell in _cells_of(body):
            if column == self.placement.text_column and (style := STYLE.search(cell[2])):
                return b' s="%s"' % style[1]
        return self.text_style


def _cells_of(body: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
    column = -1
    for cell in CELL.finditer(body):
        stated = CELL_LETTER.search(cell[2])
        column = index_of(stated[1].decode()) if stated else column + 1
        yield column, cell
