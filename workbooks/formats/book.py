"""An opened file: sheets of raw cells, whatever the format."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from workbooks.cells import Cell, Row
from workbooks.formats.encodings import EncodingOption
from workbooks.limits import check_row_count, limits

HEADER_ALLOWANCE = 1000


class Size(NamedTuple):
    rows: int
    """Rows that hold anything."""
    width: int


@dataclass
class Sheet:
    name: str
    file_name: str
    read: Callable[[], Iterable[list[Cell]]]
    """Starts anew at each call, so a file is never held in memory for a second pass."""
    hidden: bool = False
    outline: Callable[[], dict[int, int]] = dict
    """How deep each row is folded, by number."""
    styles: Callable[[str], dict[int, str]] = lambda letter: {}
    """The style of a column's cells, by row. Only an xlsx tells."""
    indents: Callable[[str], dict[int, int]] = lambda letter: {}
    """How far their style indents a column's cells, by row."""
    stored_name: str = ""
    """Its name in the wrong code page, which is how an older upload knows it."""

    def rows(self) -> Iterator[Row]:
        return enumerate(self.read(), 1)

    @cached_property
    def size(self) -> Size:
        """Takes one pass, which stops as soon as the sheet is clearly past the limit."""
        count = width = 0
        hopeless = limits().rows + HEADER_ALLOWANCE
        for cells in self.read():
            if cells.count("") < len(cells):
                count += 1
                if count > hopeless:
                    check_row_count(self.file_name, count)
            if len(cells) > width:
                width = len(cells)
        return Size(count, width)


@dataclass
class Book:
    path: Path
    name: str
    format: str
    sheets: list[Sheet]
    encoding: str | None = None
    delimiter: str | None = None
    """Empty for plain lines."""
    close: Callable[[], None] = lambda: None
    encoding_options: list[EncodingOption] = field(default_factory=list)
    """Empty unless the encoding is a doubtful guess, which the user must then be asked about."""

    def sheet(self, name: str) -> Sheet:
        return next(sheet for sheet in self.sheets if name in (sheet.name, sheet.stored_name or sheet.name))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
