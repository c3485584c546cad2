"""Parents that the indentation of a rubricator's rows shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from workbooks.cells import cell_at, letter_of, written
from workbooks.formats.book import Sheet
from workbooks.layouts.lines import Line
from workbooks.rubricators.columns import Columns

# «- - прочие» is two levels down, as in the customs nomenclatures.
BULLETS = re.compile(r"(?:[-–—]+(?:\s+|(?=[^\W\d]))|\.{2,}\s*|[•·◦▪*]\s+|[│|]?[├└]─*\s*|│\s+)+(?=\S)")
INDENT = re.compile(rf"\s*(?:{BULLETS.pattern})?")
LEVEL_WIDTH = 2
"""A level is this many spaces or more, unless the whole file is indented by single ones."""

Indents = Mapping[int, int]
"""By row, in spaces."""


def indentations(sheet: Sheet, lines: list[Line], columns: Columns) -> Iterator[Indents]:
    """Each way in which the sheet may show how deep a row is, the plainest first."""
    if columns.depth is not None:
        levels = ((line.number, line.texts.get(columns.depth, "")) for line in lines)
        yield {row: int(level) * LEVEL_WIDTH for row, level in levels if level.isdecimal()}
    own = sorted({column for column in (columns.code, columns.title) if column is not None})
    yield {
        row: sum(_typed_indent(written(cell_at(cells, column))) for column in own)
        for row, cells in sheet.rows()
        if cells
    }
    for column in own:
        yield {row: indent * LEVEL_WIDTH for row, indent in sheet.indents(letter_of(column)).items()}
    yield {row: level * LEVEL_WIDTH for row, level in sheet.outline().items()}


def _typed_indent(text: str) -> int:
    found = INDENT.match(text)
    return len(found[0].expandtabs(4)) if found and text.strip() else 0


def parent_places(rows: Sequence[int], indents: Indents) -> list[int | None]:
    """For each row, the place of the nearest row above that is indented less. Empty for a flat list."""
    depths = [indents.get(row, 0) for row in rows]
    rises = [after - before for before, after in pairwise(depths) if after > before]
    if not rises:
        return []
    step = 1 if rises.count(1) * 2 > len(rises) else LEVEL_WIDTH
    indented = sum(depth >= depths[0] + step for depth in depths)
    # Stray spaces stand before a few rows. In numbers padded to one width, the first is the deepest.
    is_meant = indented * 2 >= len(depths) if step == 1 else indented > 1 or indented * 4 >= len(depths)
    if not is_meant or min(depths) <= depths[0] - step:
        return []
    parents: list[int | None] = []
    trail: list[int] = []
    for place, depth in enumerate(depths):
        while trail and depths[trail[-1]] > depth - step:
            trail.pop()
        parents.append(trail[-1] if trail else None)
        trail.append(place)
    return parents


def without_bullets(title: str) -> str:
    found = BULLETS.match(title)
    return title[found.end() :] if found else title
