"""Split lines into cells as RFC 4180 says, and forgive what people and their programs get wrong."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from workbooks.cells import is_wordy
from workbooks.formats.text import LONGEST_LINE

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))

LONGEST_NAME = 100
INCH_MARK = re.compile(r'(?:\s|[^\W\d])(?:\d{1,3}(?:[.,/]\d\d?)?|\d?[¼½¾])"')


def records(
    lines: Iterable[str], delimiter: str, width: int = 0, spaced: bool = False, parts_rows: bool = False
) -> Iterator[list[str]]:
    """A stray quote is a character, and never swallows other rows.

    `width` is the usual number of cells, or 0 to trust every quote that is closed.
    `spaced` says that a space follows each delimiter.
    `parts_rows` says that quoted lines which each read as a row are rows, though they hold no figures.
    """
    source = iter(lines)
    put_back: list[str] = []
    taken: list[str] = []

    def feed() -> Iterator[str]:
        for line in chain((put_back.pop() for _ in range(len(put_back))), source):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=spaced):
                if len(taken) > 1 and (
                    _are_whole_rows(taken, delimiter, width)
                    or (parts_rows and _read_as_rows(taken, delimiter, width))
                ):
                    break
                taken.clear()
                yield _rejoined(cells, delimiter, width) if 1 < width < len(cells) else cells
            else:
                return
        except csv.Error:
            pass
        yield _split_leniently(taken[0], delimiter)
        put_back.extend(reversed(taken[1:]))
        taken.clear()


def _read_as_rows(lines: list[str], delimiter: str, width: int) -> bool:
    # A spreadsheet ends a row with CR LF, and a line inside a cell with LF alone.
    if lines[-1].endswith("\r\n") and not lines[0].endswith("\r\n"):
        return False
    if width <= 1:
        return are_names(lines)
    rows = [line.rstrip("\r\n").split(delimiter) for line in lines]
    is_full = all(len(row) == width and all(cell[:1].strip() for cell in row) for row in rows)
    return is_full and '""' not in "".join(lines) and len({tuple(map(is_wordy, row)) for row in rows}) == 1


def are_names(lines: list[str]) -> bool:
    """Whether the lines between two quotes are items, and not one text: none runs on into the next."""
    names = [line.strip().strip('"') for line in lines]
    stand_alone = all(0 < len(n) < LONGEST_NAME and n[-1] not in ".,:;!?" and '""' not in n for n in names)
    is_word_list = len(names) > 2 and all(name.islower() and " " not in name for name in names)
    return stand_alone and (is_word_list or all(name[0].isupper() for name in names))


def _are_whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Two stray quotes look like one cell with line breaks, but the lines are then rows of one pattern."""
    filled = [line for line in lines if line.strip()]
    if any(line.count(delimiter) != width - 1 or '""' in line for line in filled):
        return False
    rows = [line.rstrip("\r\n").split(delimiter) for line in filled]
    patterns = {tuple(map(is_wordy, row)) for row in rows}
    # In a cell of several lines, a comma has a space or the line's end after it.
    is_prose = any(not cell[:1].strip() for row in rows for cell in row[1:])
    if INCH_MARK.search(filled[-1]) and not is_prose and (width == 1 or len(patterns) == 1):
        return True
    has_figures = all(any(map(str.isdigit, line)) for line in filled)
    return len(patterns) == 1 and set(*patterns) == {True, False} and has_figures


def _rejoined(cells: list[str], delimiter: str, width: int) -> list[str]:
    """`Desk, oak,31.01` has a name that should have been quoted: its comma is followed by a space."""
    joined = cells[:1]
    for cell in cells[1:]:
        if cell.startswith(" ") and delimiter != "\t":
            joined[-1] += delimiter + cell
        else:
            joined.append(cell)
    return joined if len(joined) == width else cells


def _split_leniently(line: str, delimiter: str) -> list[str]:
    mark = re.escape(delimiter)
    cell = rf'{mark}(?:"((?:[^"]|"")*+)"(?={mark}|$)|([^{mark}]*))'
    return [
        quoted.replace('""', '"') or bare
        for quoted, bare in re.findall(cell, delimiter + line.rstrip("\r\n"))
    ]
