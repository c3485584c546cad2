"""A transition key: which codes of a new edition succeed each code of the old."""

import re
from collections.abc import Callable
from itertools import permutations

from classifier.messages import InputError, gettext_noop
from workbooks.codes import CODE_AND_TITLE, CodeMatcher, unwrapped
from workbooks.formats.book import Book
from workbooks.layouts.column_names import CODE, NAME, NOTHING, mentions
from workbooks.layouts.lines import Line, Table
from workbooks.layouts.profiles import Profile, is_code, listed, profiles_of
from workbooks.limits import check_row_count
from workbooks.lists import body_of, tables_of

OLD = r"стар\w+|прежн\w+|было|исходн\w+|old|from|source|previous"
NEW = r"нов\w+|стало|new|to|target|successors?"
is_word = re.compile(r"\w[\w.-]*", re.ASCII).fullmatch
SEVERAL = re.compile(r"\s*[;|\n]\s*|,\s+|(?<=\d{3}),|(?<=\d)\s+(?:или|и|or|and)\s+(?=\w*\d)")
PLAIN_CODE = re.compile(r"[\d.]+|[\d ]+")
DOTTED = r"\w+(?:\.\d+)+"
DOTTED_CODES = re.compile(rf"{DOTTED}(?:[\s,/]+{DOTTED})+")
ARROW = re.compile(r"\s*(?:->|=>|→|=)\s*")


def read_transition_key(
    book: Book, old: CodeMatcher | None = None, new: CodeMatcher | None = None
) -> list[tuple[str, str]]:
    """Distinct (old, new) pairs. A row without an old code adds a successor to the row above."""
    tables = [(sheet, Table(t.header, list(map(_parted, t.body)))) for sheet, t in tables_of(book)]
    keys = [(sheet, table, columns) for sheet, table in tables if (columns := _code_columns(table, old, new))]
    if not keys:
        raise InputError(
            gettext_noop(
                "%(name)s needs a column of old codes and one of new codes. Its columns are %(columns)s."
            ),
            name=book.name,
            columns=listed([profile.column for profile in profiles_of(tables[0][1])]),
        )
    pairs: dict[tuple[str, str], None] = {}
    for sheet, table, (old_column, new_columns) in keys:
        check_row_count(book.name, sheet.size.rows - len(table.header))
        sources: list[str] = []
        for line in map(_parted, body_of(sheet, table)):
            if old_column in line.texts:
                sources = _codes_in(line.texts[old_column], old)
            targets = [code for column in new_columns for code in _codes_in(line.texts.get(column, ""), new)]
            pairs |= {(source, target): None for source in sources for target in targets}
    return list(pairs)


def _parted(line: Line) -> Line:
    """A typed line, `16 100 -> 31.01`, as two cells."""
    if len(line.texts) > 1:
        return line
    ((column, text),) = line.texts.items()
    sides = ARROW.split(text, maxsplit=1)
    return Line(line.number, dict(enumerate(sides, column))) if all(sides) else line


def _codes_in(cell: str, codes: CodeMatcher | None) -> list[str]:
    """A cell may list several codes, or say in words that there is none."""
    parts = _parts_of(cell)
    coded = list(filter(is_code, parts))
    if codes and len(coded) < 2 and len(fits := codes.match(cell)) == 1:
        return list(fits)
    found = []
    for written in coded or parts:
        fits = codes.match(written) if codes else ()
        if len(fits) == 1:
            found.append(fits[0])
        elif coded or (is_word(written) and written.lower() not in NOTHING):
            found.append(written)
    return found


def _parts_of(cell: str) -> list[str]:
    """What may be codes, without the titles after them."""
    if PLAIN_CODE.fullmatch(cell):  # nearly every cell of a large key
        return [cell]
    parts = []
    for part in filter(None, SEVERAL.split(unwrapped(cell))):
        if DOTTED_CODES.fullmatch(part):
            parts += re.findall(DOTTED, part)
        else:
            parts.append(titled[1] if (titled := CODE_AND_TITLE.fullmatch(part)) else part)
    return parts


def _code_columns(
    table: Table, old: CodeMatcher | None, new: CodeMatcher | None
) -> tuple[int, list[int]] | None:
    """That of old codes, and those of new ones."""

    def share(profile: Profile, holds: Callable[[str], object]) -> float:
        return profile.share(lambda cell: any(map(holds, _parts_of(cell)[:1])))

    def fit(profile: Profile, name: str, codes: CodeMatcher | None) -> float:
        is_named = mentions(profile.name, name) and not mentions(profile.name, NAME)
        return 2 * is_named + (round(share(profile, codes.match), 1) if codes and profile.length < 30 else 0)

    profiles = [profile for profile in profiles_of(table) if profile.values]
    fits = {
        profile.index: (fit(profile, OLD, old), fit(profile, NEW, new))
        for profile in profiles
        if (len(profiles) == 2 or not profile.counts_rows)
        and (len(profiles) == 2 or not mentions(profile.name, NAME) or mentions(profile.name, CODE))
        and (
            share(profile, is_code) >= (0.1 if mentions(profile.name, NEW) else 0.5)
            or (len(profiles) == 2 and profile.share(is_word) == 1)
        )
    }
    # Where nothing tells them apart, the old codes are on the left.
    best = max(permutations(fits, 2), key=lambda pair: fits[pair[0]][0] + fits[pair[1]][1], default=None)
    if best is None:
        return None
    # «Новый код 1» and «Новый код 2» both hold successors.
    names = {p.index: p.name.rstrip("0123456789_ ") for p in profiles if mentions(p.name, NEW)}
    return best[0], [index for index in fits if index in names and names[index] == names.get(best[1])] or [
        best[1]
    ]
