"""Rows that step one column to the right for each level, as if they were indented."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from workbooks.layouts.column_names import NAME, is_named_otherwise, mentions
from workbooks.layouts.lines import Line
from workbooks.layouts.profiles import Profile, is_code
from workbooks.lists import Grid

LEADING_COLUMNS = 4
"""How many may stand before the stairs: a row's number, an id, a code."""
WIDEST = 16


class Stairs(NamedTuple):
    columns: range
    tread: int
    """How many cells move together: a title, or a code and its title."""

    def steps(self, line: Line) -> list[int]:
        return [column for column in line.texts if column in self.columns]

    def depth(self, line: Line) -> int:
        return min(self.steps(line), default=self.columns.start) - self.columns.start

    def levelled(self, line: Line) -> Line:
        shift = self.depth(line)
        texts = {column - shift * (column in self.columns): text for column, text in line.texts.items()}
        return Line(line.number, texts)

    def levelled_grid(self, grid: Grid) -> Grid:
        """The names of the later steps go, since nothing is left under them."""
        gone = self.columns[self.tread :]
        header = [
            Line(line.number, {column: text for column, text in line.texts.items() if column not in gone})
            for line in grid.header
        ]
        return replace(grid, header=header, lines=list(map(self.levelled, grid.lines)))


def find_stairs(grid: Grid) -> Stairs | None:
    candidates = _candidates([profile.index for profile in grid.profiles if profile.values])
    return next(
        (s for s in candidates if _is_descended(s, grid.lines) and _is_one_column(s, grid.profiles)), None
    )


def _candidates(filled: list[int]) -> Iterator[Stairs]:
    for place, first in enumerate(filled[:LEADING_COLUMNS]):
        for tread in (2, 1):
            for last in reversed(filled[place + tread : place + WIDEST]):
                yield Stairs(range(first, last + 1), tread)


def _is_descended(stairs: Stairs, lines: list[Line]) -> bool:
    """Whether each row stands on one step, the first on the top one, and none skips a step going down."""
    depths = []
    for line in lines:
        steps = stairs.steps(line)
        if len(steps) < stairs.tread and len(line.texts) == 1:
            continue  # a footnote
        if len(steps) != stairs.tread or steps[-1] - steps[0] >= stairs.tread:
            return False
        if stairs.tread > 1 and not is_code(line.texts[steps[0]]) and len(line.texts[steps[0]]) > 3:
            return False
        depths.append(stairs.depth(line))
    levels = {depth: level for level, depth in enumerate(sorted(set(depths)))}
    above = [-1, *map(levels.__getitem__, depths)]
    is_stepwise = all(levels[depth] <= level + 1 for depth, level in zip(depths, above, strict=False))
    return len(levels) > 1 and is_stepwise


def _is_one_column(stairs: Stairs, profiles: list[Profile]) -> bool:
    """Columns with names of their own may just exclude each other, as «Дебет» and «Кредит» do."""
    steps = [profile for profile in profiles if profile.index in stairs.columns and profile.values]
    if stairs.tread == 1 and len({profile.holds_words for profile in steps}) > 1:
        return False
    names = {profile.name for profile in steps[stairs.tread :]} - {"", steps[0].name}
    has_title = any(mentions(p.name, NAME) for p in profiles if p.index not in stairs.columns)
    return not names or (steps[0].holds_words and not has_title and not any(map(is_named_otherwise, names)))
