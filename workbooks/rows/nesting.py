"""The levels of a nested report, as its outline or its indents show them."""

from collections.abc import Iterable, Mapping
from itertools import islice, pairwise

from workbooks.cells import Cell, cell_at, index_of, text_at
from workbooks.formats.book import Sheet

SAMPLE_ROWS = 1000
SPACES_A_LEVEL = 2


def depths_of(sheet: Sheet, letter: str, first_row: int) -> Mapping[int, int]:
    """How deep each row lies, by number; 0 if it is not listed. Empty for a flat sheet."""
    if outline := sheet.outline():
        return outline
    column = index_of(letter)

    def named(most: int | None) -> Iterable[tuple[int, Cell]]:
        rows = islice(sheet.rows(), first_row - 1, most and first_row + most)
        return ((row, cell_at(cells, column)) for row, cells in rows if text_at(cells, column))

    sample = list(named(SAMPLE_ROWS))
    if _is_nested([_spaces(cell) for _, cell in sample]):
        return {row: _spaces(cell) for row, cell in named(None)}
    indents = sheet.indents(letter)
    return indents if _is_nested([indents.get(row, 0) for row, _ in sample]) else {}


def _spaces(cell: Cell) -> int:
    text = cell.expandtabs(SPACES_A_LEVEL) if isinstance(cell, str) else ""
    return (len(text) - len(text.lstrip())) // SPACES_A_LEVEL


def _is_nested(depths: list[int]) -> bool:
    """Stray spaces stand before a few rows; a report opens with a group, and sets in half its rows."""
    if not depths or depths[0] > min(depths):
        return False
    rises = sum(below > above for above, below in pairwise(depths))
    return rises > 1 and sum(depth > depths[0] for depth in depths) * 5 >= len(depths) * 2


def heights_of(rows: Iterable[int], depths: Mapping[int, int]) -> dict[int, int]:
    """How many levels lie under each of the named rows.

    Levels are counted from the inside, because one account has sub-accounts and the next has none.
    """
    heights: dict[int, int] = {}
    trail: list[int] = []
    for row in rows:
        depth = depths.get(row, 0)
        while trail and depths.get(trail[-1], 0) >= depth:
            trail.pop()
        heights[row] = 0
        for height, above in enumerate(reversed(trail), 1):
            if heights[above] >= height:
                break
            heights[above] = height
        trail.append(row)
    return heights


def kinds_around(height: int, names: Mapping[int, str], depths: Mapping[int, int]) -> dict[int, str]:
    """The rows above the items' level, which are groups, and those under it, which are details."""
    heights = heights_of(names, depths)
    kinds: dict[int, str] = {}
    item_depth = None
    for row in names:
        if item_depth is not None and depths.get(row, 0) > item_depth:
            kinds[row] = "detail"
        elif heights[row] > height:
            kinds[row], item_depth = "group", None
        else:  # an item that has nothing under it counts too
            item_depth = depths.get(row, 0)
    return kinds
