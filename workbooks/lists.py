"""A sheet read whole, as rubricators and transition keys are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from workbooks.cells import FAR_ROWS, index_of
from workbooks.codes import unwrapped
from workbooks.formats.book import Sheet
from workbooks.layouts.column_names import mentions
from workbooks.layouts.lines import Line, Table, filled_lines
from workbooks.layouts.profiles import Profile, find_column, profiles_of

PROFILED_ROWS = 300
MOST_CAPTIONS = 6
NOTE_LINES = 5
"""A sheet of no more bare lines, beside a proper table, is a note about the file."""
CAPTION = (
    "классификатор|рубрикатор|номенклатура|перечень|справочник|список|приложение|утвержден[оа]?|"
    "classification|classifier|rubricator|taxonomy|nomenclature|list|catalogue|version|edition|revision"
)
RULE = re.compile(r"```\w*|[-=_*]{3,}")
WHOLE_FLOAT = re.compile(r"\d+[.,]0")


def _body_of(sheet: Sheet, table: Table) -> Iterator[Line]:
    """Every filled row under the header, less repeats of the header and stray cells far below."""
    header = [line.texts for line in table.header]
    last = table.body[0].number
    for line in filled_lines(sheet, last):
        if line.texts not in header and (len(line.texts) > 1 or line.number <= last + FAR_ROWS):
            last = line.number
            yield line


@dataclass
class Grid:
    """All the rows of a list, and what its columns hold."""

    sheet: Sheet
    header: list[Line]
    lines: list[Line]
    captions: list[tuple[int, str]]
    """The title of a list that has no header, by row."""

    @cached_property
    def profiles(self) -> list[Profile]:
        """Over the first rows, an even sample of the rest, and the first row of a column that starts late."""
        step = len(self.lines) // PROFILED_ROWS + 1
        rows = {line.number: line for line in self.lines[:PROFILED_ROWS] + self.lines[PROFILED_ROWS::step]}
        seen = {column for line in rows.values() for column in line.texts}
        for line in self.lines:
            if not line.texts.keys() <= seen:
                rows[line.number] = line
                seen.update(line.texts)
        return profiles_of(Table(self.header, list(rows.values())))

    @property
    def header_row(self) -> int:
        return self.header[-1].number if self.header else 0

    def values(self, column: int) -> list[str]:
        return [line.texts[column] for line in self.lines if column in line.texts]

    def index(self, wanted: str) -> int:
        """Of the column that the user means, by name or letter."""
        return index_of(find_column([profile.column for profile in self.profiles], wanted))


def grid_of(sheet: Sheet, table: Table, keep_captions: bool = False) -> Grid:
    body = list(_body_of(sheet, table))
    lines = [line for line in body if not _is_rule(line)] or body
    start = 0 if table.header or keep_captions else _count_captions(lines)
    grid = Grid(sheet, table.header, lines[start:], [(line.number, line.joined()) for line in lines[:start]])
    for column in {column for line in table.body for column in line.texts}:
        _restore_integers(grid, column)
    return grid


def _is_rule(line: Line) -> bool:
    """A line that is drawn across the list, or fences it."""
    return len(line.texts) == 1 and bool(RULE.fullmatch(line.joined()))


def _count_captions(lines: list[Line]) -> int:
    """Lone lines on top that say what the list is, or that an empty row parts from an unbroken list."""
    gaps = [
        place for place, (a, b) in enumerate(pairwise(lines[:PROFILED_ROWS]), 1) if b.number > a.number + 1
    ]
    lone = next((place for place, line in enumerate(lines) if not _may_be_caption(line)), len(lines))
    reach = min(lone, MOST_CAPTIONS, len(lines) - 2)
    count = max((gap for gap in gaps if gap <= reach), default=0)
    is_wide = lone <= MOST_CAPTIONS and lone < len(lines) and len(lines[lone].texts) > 1
    if not is_wide and (count * 2 >= len(lines) or any(gap > reach for gap in gaps)):
        count = 0
    while count < reach and _says_what_list(lines[count].joined(), is_wide):
        count += 1
    return count


def _says_what_list(text: str, is_wide: bool) -> bool:
    """Above rows of one cell, `#` may mark a heading, and not a comment."""
    return mentions(text, CAPTION) or (is_wide and text.startswith("#"))


def _may_be_caption(line: Line) -> bool:
    return len(line.texts) == 1 and not any(text[0].isdigit() for text in line.texts.values())


def _restore_integers(grid: Grid, column: int) -> None:
    """A program that took a column for numbers has saved 70 as `70.0`. Beside `70.1` that is a code."""
    numbers = (text for line in grid.lines if (text := line.texts.get(column, ""))[:1].isdigit())
    first = next(numbers, "")
    if WHOLE_FLOAT.fullmatch(first) and all(map(WHOLE_FLOAT.fullmatch, numbers)):
        for line in grid.lines:
            if WHOLE_FLOAT.fullmatch(line.texts.get(column, "")):
                line.texts[column] = unwrapped(line.texts[column][:-2])
