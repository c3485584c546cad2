"""The readings that could fit a sheet. They are only proposed here; `merits` judges them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import cycle, pairwise, product, takewhile

from workbooks.codes import SECTION_MARK, SECTION_WORD, unwrapped
from workbooks.layouts.column_names import PATH, amount_rank, means, mentions
from workbooks.layouts.profiles import Profile, is_code
from workbooks.list_drafts import Roles
from workbooks.lists import Grid
from workbooks.rubricators import roles as named
from workbooks.rubricators.indents import Indents, indentations, levels_in
from workbooks.rubricators.listed import NO_PARENT
from workbooks.rubricators.listings import NO
from workbooks.rubricators.paths import holds_paths
from workbooks.rubricators.readings import ListReading
from workbooks.rubricators.stairs import find_stairs
from workbooks.rubricators.writer import OWN_COLUMNS

MOST_RIVALS = 3
MOST_LEVELS = 12
RANK_WORTH = 0.3
# What the file says outright counts for more than what its codes suggest.
BACKING = {"parents": 0.5, "indents": 0.25, "levels": 0.05, "paths": 0.25}
SHAPE_OF_ROLE = {"parent": "parents", "path": "paths", "level-code": "levels", "level-title": "levels"}
is_label = re.compile(
    rf"(?:{SECTION_WORD} )?{SECTION_MARK}\.?|[A-Z]{{2,6}}|\w+:\S+|[A-Z]+[-_.]?\d[\w.-]*[+*†]?"
).fullmatch
YES = {"1", "yes", "y", "true", "да", "истина", "+"}

Pick = tuple[Roles, float]
"""Some columns' roles, and how much the header speaks for them."""
NOTHING_PICKED: Pick = ({}, 0)


def candidates_of(grid: Grid, given: Roles, shape: str | None, language: str | None) -> Iterator[ListReading]:
    """`given` and `shape` are the user's, and every reading keeps to them."""
    if [profile.name for profile in grid.profiles[: len(OWN_COLUMNS)]] == OWN_COLUMNS and not given:
        given = dict.fromkeys((p.index for p in grid.profiles), "attribute") | dict(enumerate(OWN_COLUMNS))
    if shape:
        given = {
            c: role if SHAPE_OF_ROLE.get(role, shape) == shape else "attribute" for c, role in given.items()
        }
    shape = shape or next((SHAPE_OF_ROLE[role] for role in given.values() if role in SHAPE_OF_ROLE), None)
    yield from ReadingFinder(grid, given, language).readings(shape)
    if shape in (None, "indents") and (stairs := find_stairs(grid)):
        indents = {line.number: stairs.depth(line) for line in grid.lines}
        levelled = ReadingFinder(stairs.levelled_grid(grid), given, language)
        for own in levelled.rows():
            yield levelled.reading("indents", own, indents=indents)


def holds_codes(profile: Profile) -> bool:
    return profile.share(lambda value: is_code(code := unwrapped(value)) or is_label(code)) >= 0.7


class ReadingFinder:
    def __init__(self, grid: Grid, given: Roles, language: str | None) -> None:
        self.grid, self.given, self.language = grid, given, language
        filled = [p for p in grid.profiles if p.index not in given and p.values]
        self.above = [p for p in grid.profiles if p.index not in given and mentions(p.name, named.ABOVE)]
        self.depths = [p for p in filled if self._names_depths(p)]
        self.free = [p for p in filled if p not in self.above + self.depths and not amount_rank(p.name)]
        self.coded = [p for p in self.free if holds_codes(p)]
        self.wordy = [p for p in self.free if p.holds_words and p not in self.coded]
        self.indentations = cache(lambda columns: list(indentations(grid, columns)))
        self.values = cache(lambda column: set(grid.values(column)))

    def readings(self, shape: str | None) -> Iterator[ListReading]:
        makers = {
            "parents": self._by_parents,
            "codes": lambda: (self.reading("codes", own) for own in self.rows()),
            "indents": self._by_indents,
            "levels": self._by_levels,
            "paths": lambda: self._by_paths(is_asked=shape == "paths"),
            "flat": lambda: (self.reading("flat", own) for own in self.rows()),
        }
        # A column called "parent" is believed, so that its faults are reported and not worked around.
        guessed = ["parents", "levels"] if self.above else [each for each in makers if each != "flat"]
        for each in [shape] if shape else guessed:
            yield from makers[each]()

    def reading(self, shape: str, *picks: Pick, indents: Indents | None = None) -> ListReading:
        roles = {column: role for found, _ in picks for column, role in found.items()} | self.given
        for profile in self.grid.profiles:
            if profile.index not in roles and (role := self._extra_role(profile, shape, roles)):
                roles[profile.index] = role
        backing = BACKING.get(shape, 0) + sum(worth for _, worth in picks)
        return ListReading(self.grid, shape, roles, backing, indents or {})

    def rows(self, taken: Iterable[int] = (), *, optional: bool = False) -> Iterator[Pick]:
        """Each pair of a row's own code and title. Beside levels or paths, both are `optional`."""
        taken = set(taken)
        codes, titles = self._codes(taken), self._titles(taken)
        spare = [NOTHING_PICKED]
        for (code, backing), (title, more) in product(
            codes + spare * ((optional or not codes) and "code" not in self.given.values()),
            titles + spare * ((optional or not titles) and "title" not in self.given.values()),
        ):
            if code.keys() & title.keys():
                continue
            if code and not title and not optional and any(p.index in code for p in self.wordy):
                code = dict.fromkeys(code, "title")  # words alone are their own codes
            if code or title or optional:
                yield code | title, backing + more
        if not optional and len(codes) == len(titles) == 1 and codes[0][0].keys() == titles[0][0].keys():
            yield titles[0]

    def _given(self, role: str) -> list[Pick]:
        return [({column: role}, 0.0) for column, given in self.given.items() if given == role][:1]

    def _best(self, role: str, ranks: list[tuple[Profile, float]]) -> list[Pick]:
        ranks = sorted(ranks, key=lambda pair: -pair[1])[:MOST_RIVALS]
        return self._given(role) or [({p.index: role}, RANK_WORTH * rank * p.fill) for p, rank in ranks]

    def _codes(self, taken: set[int]) -> list[Pick]:
        ranks = [(p, named.code_rank(p.name)) for p in self.free if p.index not in taken]
        called = [(p, rank) for p, rank in ranks if rank >= 1 and (p.distinct > 0.5 or rank == 3)]
        if any(p.fill > 0.5 for p, _ in called):
            return self._best("code", called)
        # Counting 1, 2, 3 is what row numbers do.
        likely = [
            (p, rank - p.counts_rows)
            for p, rank in ranks
            if (p in self.coded or rank) and p.distinct > 0.5 and (rank or not (p.counts_rows and p.labels))
        ]
        words = [p for p, _ in ranks if p.distinct * p.fill == 1 and not named.title_rank(p.name, None)]
        slugs = [p for p in words if p in self.wordy and not p.share(lambda value: " " in value)]
        shortest = sorted(slugs, key=lambda p: p.length)[: len(self.wordy) > 1]
        return self._best("code", likely or [(p, 0) for p in shortest if not named.extra_role(p.name)])

    def _titles(self, taken: set[int]) -> list[Pick]:
        ranks = [(p, named.title_rank(p.name, self.language)) for p in self.free if p.index not in taken]
        called = [(p, rank) for p, rank in ranks if rank and (p in self.wordy or rank > 1)]
        if any(p.fill > 0.5 for p, _ in called):
            return self._best("title", called)
        wordy = [p for p, _ in ranks if p in self.wordy and named.extra_role(p.name) in (None, "notes")]
        # Of two texts, the much longer one is a note.
        shortest = min((p.length for p in wordy if p.distinct * p.fill > 0.7), default=100)
        wordy.sort(key=lambda p: -p.distinct * p.fill)
        return self._best("title", called + [(p, -(p.length > 2 * shortest + 10)) for p in wordy])

    def _by_parents(self) -> Iterator[ListReading]:
        called = sorted(self.above, key=lambda p: mentions(p.name, named.TITLE_WORD))
        told = [c for c, role in self.given.items() if role == "parent"] or [p.index for p in called]
        unnamed = [p for p in self.free if not named.code_rank(p.name) and not named.names_a_level(p.name)]
        for column in told[:MOST_RIVALS] or [p.index for p in unnamed if p.distinct * p.fill < 1]:
            targets = self._targets(column)
            if not told and not targets:
                continue
            for own in self.rows([column]):
                ids = [
                    target for target in targets if target not in own[0] and "id" not in self.given.values()
                ]
                link = {column: "parent"} | dict.fromkeys(ids[:1], "id")
                reading = self.reading("parents", own, (link, 0 if told else -BACKING["parents"]))
                # Small numbers, such as groups from 1 to 10, are among any ids.
                reading.is_hunch = not told and all(
                    len(v) < 3 and v[0] in "123456789" for v in self.values(column)
                )
                if not (reading.is_hunch and self.grid.header):
                    yield reading

    def _targets(self, column: int) -> list[int]:
        """The columns in which most values of this one stand, those called "id" first."""
        parents = {value for value in self.values(column) if value.lower() not in NO_PARENT}
        found = [
            p
            for p in self.grid.profiles
            if p.index != column and p.distinct > 0.9 and p.fill > 0.9 and p not in self.above
            if 2 * len(parents & self.values(p.index)) > len(parents)
        ]
        return [p.index for p in sorted(found, key=lambda p: not mentions(p.name, named.KEY))]

    def _by_indents(self) -> Iterator[ListReading]:
        told = [c for c, role in self.given.items() if role == "level"] or [p.index for p in self.depths[:1]]
        for column in told or [p.index for p in self.free if self._may_be_depths(p)]:
            indents = levels_in(self.grid, column)
            for own in self.rows([column]):
                reading = self.reading("indents", own, ({column: "level"}, 0), indents=indents)
                reading.is_hunch = not told
                yield reading
        for own in self.rows() if not told else ():
            for indents in self.indentations(tuple(sorted(own[0])))[:1]:
                yield self.reading("indents", own, indents=indents)

    def _names_depths(self, profile: Profile) -> bool:
        levels = set(profile.values)
        if len(levels) > MOST_LEVELS:
            return False
        if means(profile.name, named.DEPTH) and profile.share(str.isdecimal) > 0.9:
            return True
        known = sum(means(level, rf"(?:\s*(?:{named.LEVEL_WORD}|sub|occupation|\d))+") for level in levels)
        return profile.holds_words and len(levels) > 1 and known >= 0.7 * len(levels)

    def _may_be_depths(self, profile: Profile) -> bool:
        """Digits that start from the least and never skip one going down."""
        if (
            self.grid.header
            or profile.fill < 1
            or not all(len(v) == 1 and v.isdecimal() for v in profile.values)
        ):
            return False
        depths = [int(value) for value in profile.values[:100]]
        is_stepwise = all(b <= a + 1 for a, b in pairwise(depths))
        return is_stepwise and depths[0] == min(depths) <= 1 and 1 < len(set(depths)) < len(depths)

    def _by_levels(self) -> Iterator[ListReading]:
        for levels, backing in self._level_sets():
            if len(levels) < 2 and "level-code" not in levels.values() and not self.given:
                continue
            is_full = all(p.fill > 0.9 for p in self.free if p.index in levels)
            for own, is_upside_down in product(self.rows(levels, optional=True), {False, is_full}):
                reading = self.reading("levels", own, (levels, backing - is_upside_down * RANK_WORTH))
                reading.is_upside_down = is_upside_down
                if len(reading.levels) + bool(own[0]) > 1 + is_upside_down * bool(own[0]):
                    yield reading

    def _level_sets(self) -> Iterator[Pick]:
        """Columns that are called levels, and runs of codes, of titles, or of both in turn."""
        if given := {column: role for column, role in self.given.items() if role.startswith("level-")}:
            yield given, 0
        if self.above:
            # The parents may have no rows of their own, but a column of titles.
            above = {p.index: self._level_role(p) for p in self.above if p.values}
            if sorted(above.values()) == ["level-code", "level-title"] and not given:
                yield above, 0
            return
        called = {p.index: self._level_role(p) for p in self.free if named.names_a_level(p.name)}
        if called:
            yield given | called, 0.1
        if given:
            return
        plain = [p for p in self.free if named.extra_role(p.name) in (None, "notes") and not p.counts_rows]
        for start in [place for place, p in enumerate(plain) if p.distinct * p.fill < 0.9][:MOST_RIVALS]:
            for pattern in ([True], [False], [True, False], [False, True]):
                # A pattern says of each column in turn whether it holds codes.
                columns = zip(plain[start : start + 2 * MOST_LEVELS], cycle(pattern))
                run = [p for p, _ in takewhile(lambda pair: (pair[0] in self.coded) == pair[1], columns)]
                run = run[: len(run) - len(run) % len(pattern)]
                is_titled = pattern == [False] and any(named.title_rank(p.name, None) > 2 for p in self.free)
                is_first = len(pattern) > 1 or not start or (plain[start - 1] in self.coded) != pattern[0]
                is_new = any(p.index not in called for p in run)
                if len(run) > len(pattern) and is_first and is_new and not is_titled:
                    yield {p.index: self._level_role(p) for p in run}, 0

    def _level_role(self, profile: Profile) -> str:
        is_coded = holds_codes(profile) or mentions(profile.name, f"{named.CODE_WORD}|{named.KEY}")
        return "level-code" if is_coded and not mentions(profile.name, named.TITLE_WORD) else "level-title"

    def _by_paths(self, is_asked: bool) -> Iterator[ListReading]:
        called = [p for p in self.free if mentions(p.name, PATH)]
        found = called or [
            p for p in self.wordy if is_asked or (holds_paths(p) and not named.extra_role(p.name))
        ]
        for path, _ in self._given("path") or [({p.index: "path"}, 0) for p in found[:MOST_RIVALS]]:
            # A column called "name" that holds paths is still the one that the header means.
            worth = max((named.title_rank(p.name, None) for p in found if p.index in path), default=0)
            for own in self.rows(path, optional=True):
                yield self.reading("paths", own, (path, RANK_WORTH * (worth + bool(called))))

    def _extra_role(self, profile: Profile, shape: str, taken: Roles) -> str | None:
        role = "level" if profile in self.depths else named.extra_role(profile.name)
        if role in named.ONE_COLUMN_ROLES:
            is_flag = role != "current" or profile.share(lambda value: value.lower() in YES | NO) == 1
            return role if is_flag and role not in taken.values() else None
        # Beside levels, a text that repeats row after row describes an upper one.
        is_own = shape != "levels" or profile.distinct > 0.5
        return role if is_own and (profile.holds_words or not profile.values) else None
