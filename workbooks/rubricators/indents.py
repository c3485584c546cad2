"""Parents that the indentation of a rubricator's rows shows."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from unicodedata import normalize

from workbooks.cells import Cell, cell_at, letter_of
from workbooks.formats.book import Sheet
from workbooks.lists import Grid

# «- - прочие» is two levels down, as in the customs nomenclatures.
BULLETS = re.compile(r"(?:[-–—]+(?:\s+|(?=[^\W\d]))|\.{2,}\s*|[•·◦▪*]\s+|[│|]?[├└]─*\s*|│\s+)+(?=\S)")
INDENT = re.compile(rf"\s*(?:{BULLETS.pattern})?")
LEVEL_WIDTH = 2
"""A level is this many spaces or more, unless the whole file is indented by single ones."""

Indents = Mapping[int, int]
"""How deep each row stands, by its number."""


def indentations(grid: Grid, columns: Sequence[int]) -> Iterator[Indents]:
    """Each way in which the sheet sets these columns' cells in on purpose, the plainest first."""
    rows = [line.number for line in grid.lines]
    return filter(None, (_levelled(rows, widths) for widths in _widths(grid.sheet, columns)))


def _widths(sheet: Sheet, columns: Sequence[int]) -> Iterator[Mapping[int, int]]:
    """By row, in spaces."""
    yield {
        row: sum(_typed_indent(cell_at(cells, column)) for column in columns) for row, cells in sheet.rows()
    }
    for column in columns:
        yield {row: indent * LEVEL_WIDTH for row, indent in sheet.indents(letter_of(column)).items()}
    yield {row: level * LEVEL_WIDTH for row, level in sheet.outline().items()}


def _typed_indent(cell: Cell) -> int:
    if not isinstance(cell, str) or cell[:1].isalnum() or not cell.strip():
        return 0
    found = INDENT.match(cell)
    return len(found[0].expandtabs(4)) if found else 0


def _levelled(rows: Sequence[int], widths: Mapping[int, int]) -> Indents:
    """Empty for a flat list."""
    depths = [widths.get(row, 0) for row in rows]
    rises = [after - before for before, after in pairwise(depths) if after > before]
    if not rises:
        return {}
    step = 1 if rises.count(1) * 2 > len(rises) else LEVEL_WIDTH
    indented = sum(depth >= depths[0] + step for depth in depths)
    # Stray spaces stand before a few rows. In numbers padded to one width, the first is the deepest.
    if (
        indented * (2 if step == 1 else 10 if indented > 1 else 4) < len(depths)
        or min(depths) <= depths[0] - step
    ):
        return {}
    levels = {}
    trail: list[int] = []
    for row, depth in zip(rows, depths, strict=True):
        while trail and trail[-1] > depth - step:
            trail.pop()
        levels[row] = len(trail)
        trail.append(depth)
    return levels


def levels_in(grid: Grid, column: int) -> Indents:
    """From numbers, or from words such as "Major" and "Minor", which first come from the top down."""
    # Spelt in another way, a level's name would open a deeper level.
    plain = {text: normalize("NFKC", text).casefold().rstrip(".:") for text in set(grid.values(column))}
    written = {line.number: plain[line.texts[column]] for line in grid.lines if column in line.texts}
    order = list(dict.fromkeys(written.values()))
    if all(level.isdecimal() and len(level) < 5 for level in order):
        order.sort(key=int)
    depth = {level: place for place, level in enumerate(order)}
    return {row: depth[level] for row, level in written.items()}


def parent_places(rows: Sequence[int], indents: Indents) -> list[int | None]:
    """For each row, the place of the nearest row above that stands less deep."""
    parents: list[int | None] = []
    trail: list[int] = []
    for place, row in enumerate(rows):
        while trail and indents.get(rows[trail[-1]], 0) >= indents.get(row, 0):
            trail.pop()
        parents.append(trail[-1] if trail else None)
        trail.append(place)
    return parents


def without_bullets(title: str) -> str:
    found = BULLETS.match(title)
    return title[found.end() :] if found else title
