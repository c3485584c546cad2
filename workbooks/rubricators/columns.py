"""What each column of a rubricator file is for: by its name, and then by what it holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from workbooks.layouts.column_names import CLASSIFIER, CODE, NAME, PARENT, PATH, means, mentions
from workbooks.layouts.lines import Table
from workbooks.layouts.profiles import Profile, profiles_of
from workbooks.rubricators.levels import DEPTH, KEY, Level, find_levels, holds_paths, separator_of
from workbooks.rubricators.parents import infer_parents

NOTES = "notes?|comments?|description|definition|пояснени[ея]|примечани[ея]|комментари[йи]|описание|açıklama"
RETIRED = "retired|withdrawn|obsolete|отменен|исключен|аннулирован|утратил силу"


@dataclass
class Columns:
    code: int | None = None
    title: int | None = None
    parent: int | None = None
    key: int | None = None
    """The rows' ids, to which the parent column may refer."""
    parent_is_key: bool = False
    """Whether its name says so."""
    notes: int | None = None
    retired: int | None = None
    depth: int | None = None
    """Each row's level as a number. It stays an attribute too."""
    path: int | None = None
    separator: str = ""
    levels: list[Level] = field(default_factory=list)
    attributes: dict[int, str] = field(default_factory=dict)


class Unclaimed(list[Profile]):
    """The columns that have no role yet."""

    def take(self, candidates: Iterable[Profile]) -> int | None:
        first = next((profile for profile in candidates if profile in self), None)
        if first:
            self.remove(first)
        return first.index if first else None

    def named(self, pattern: str) -> list[Profile]:
        """Those called just that come first."""
        found = [profile for profile in self if mentions(profile.name, pattern)]
        return sorted(found, key=lambda profile: not means(profile.name, pattern))


def find_columns(table: Table) -> Columns:
    free = Unclaimed(profiles_of(table))
    columns = Columns(retired=free.take(free.named(RETIRED)))
    parents = sorted(free.named(PARENT), key=lambda profile: mentions(profile.name, NAME))
    columns.parent = free.take(parents)
    columns.parent_is_key = bool(parents) and mentions(parents[0].name, f"{KEY}|pid|parentid")
    if not parents:
        _take_levels(free, columns)
    own = Unclaimed(profile for profile in free if profile not in parents)
    columns.key = next((profile.index for profile in own if means(profile.name, KEY)), None)
    columns.code = free.take(_code_columns(own)) if _code_columns(own) else free.take(own.named(KEY))
    if not parents and not columns.levels:
        _take_path(free, columns)
    columns.title = free.take(own.named(NAME) or ([] if columns.levels else own.named(NOTES)))
    columns.notes = free.take(free.named(NOTES))
    depths = [p for p in free if means(p.name, DEPTH) and p.share(str.isdecimal) == 1][:1]
    columns.depth = free.take(depths)
    if not columns.levels:
        _take_by_content(free, columns, table)
    for profile in sorted(free + depths, key=lambda profile: profile.index):
        name = profile.name or profile.letter
        is_taken = name in columns.attributes.values()
        columns.attributes[profile.index] = f"{name} ({profile.letter})" if is_taken else name
    return columns


def _code_columns(free: Unclaimed) -> list[Profile]:
    named = [p for p in free.named(f"{CODE}|{CLASSIFIER}|label") if p.values and not mentions(p.name, NAME)]
    return sorted(named, key=lambda profile: not means(profile.name, CODE) and profile.distinct < 0.9)


def _take_levels(free: Unclaimed, columns: Columns) -> None:
    levels = find_levels(free)
    rest = Unclaimed(profile for profile in free if not any(profile.index in level for level in levels))
    codes = next((profile.values for profile in _code_columns(rest)), [])
    # Beside codes that show their own tree and have titles, «Группа» and «Вид» are only attributes.
    if rest.named(NAME) and sum(map(bool, infer_parents(codes).values())) * 3 > len(codes):
        return
    if len(levels) > 1 or (codes and levels and None not in levels[0]):
        columns.levels, free[:] = levels, rest


def _take_path(free: Unclaimed, columns: Columns) -> None:
    named = [profile for profile in free.named(PATH) if profile.values]
    paths = named or [
        profile for profile in free if not mentions(profile.name, NOTES) and holds_paths(profile)
    ]
    if paths:
        columns.separator, columns.path = separator_of(paths[0]), free.take(paths)


def _take_by_content(free: Unclaimed, columns: Columns, table: Table) -> None:
    if columns.code is None:
        coded = [p for p in free if p.holds_codes and p.distinct > 0.5 and not (p.counts_rows and p.labels)]
        columns.code = free.take(sorted(coded, key=lambda p: (p.counts_rows, -round(p.distinct, 1))))
    if columns.path is not None:
        return
    wordy = [profile for profile in free if profile.holds_words]
    if columns.code is None and columns.title is None:
        if len(wordy) > 1 and wordy[0].distinct * wordy[0].fill < 1:
            columns.levels = [Level(None, free.take([profile])) for profile in wordy]
            return
        columns.code = free.take(sorted(wordy[:2], key=lambda p: p.length > 5)) if len(wordy) > 1 else None
    if not table.header and columns.code is not None:
        listed = {line.texts.get(columns.code) for line in table.body}
        columns.parent = free.take(profile for profile in free if profile.share(listed.__contains__) >= 0.8)
    if columns.title is None:
        columns.title = free.take(sorted(wordy, key=lambda p: -round(p.distinct * p.fill, 1)))
    if columns.code is None:
        short = [p for p in free if p.distinct * p.fill == 1 and not p.counts_rows and p.length < 20]
        # Names alone are their own codes.
        columns.code = free.take(short) if short else columns.title
