"""One way to read a rubricator's sheet: a shape, and a role for each column."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from workbooks.layouts.profiles import Profile
from workbooks.list_drafts import Roles
from workbooks.lists import Grid
from workbooks.rubricators.indents import Indents


class LevelColumns(NamedTuple):
    code: int | None
    title: int | None


@dataclass
class ListReading:
    """Without a column of codes, the titles hold them or stand for them."""

    grid: Grid
    shape: str
    roles: Roles
    backing: float = 0
    """How much the header speaks for it."""
    indents: Indents = field(default_factory=dict)
    is_upside_down: bool = False
    """Whether the columns of levels go from the narrowest to the widest."""
    is_hunch: bool = False
    """Whether nothing but the look of a column suggests its tree."""

    def all(self, role: str) -> list[int]:
        return sorted(column for column, given in self.roles.items() if given == role)

    def profile(self, role: str) -> Profile:
        return next(profile for profile in self.grid.profiles if profile.index == self.column[role])

    @cached_property
    def column(self) -> dict[str, int]:
        """The first of each role."""
        return {role: column for column, role in sorted(self.roles.items(), reverse=True)}

    @cached_property
    def described_by(self) -> dict[str, list[int]]:
        return {role: found for role in ("notes", "examples", "exclusions") if (found := self.all(role))}

    @cached_property
    def attributes(self) -> dict[int, str]:
        """Their names, by column."""
        names: dict[int, str] = {}
        for profile in self.grid.profiles:
            if self.roles.get(profile.index, "attribute") in ("attribute", "level", "id"):
                name = profile.name or profile.letter
                names[profile.index] = f"{name} ({profile.letter})" if name in names.values() else name
        return names

    @cached_property
    def levels(self) -> list[LevelColumns]:
        """From the top down. A level may have two columns, such as «Код группы» and «Группа»."""
        codes, titles = self.all("level-code"), self.all("level-title")
        if len(codes) == len(titles):
            levels = list(map(LevelColumns, codes, titles))
        else:
            levels = []
            for column in sorted(codes + titles):
                if column in titles and levels and levels[-1] == (column - 1, None):
                    levels[-1] = LevelColumns(column - 1, column)
                else:
                    levels.append(
                        LevelColumns(column, None) if column in codes else LevelColumns(None, column)
                    )
        # In whatever order the columns stand, a level's first row comes before those of the levels under it.
        return sorted(levels[::-1] if self.is_upside_down else levels, key=self._first_row)

    def _first_row(self, level: LevelColumns) -> int:
        filled = (line.number for line in self.grid.lines if not line.texts.keys().isdisjoint(level))
        return next(filled, self.grid.lines[-1].number)
