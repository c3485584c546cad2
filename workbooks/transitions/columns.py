"""Which columns of a transition key hold the old codes and the new, judged by what they yield."""

import re
from itertools import permutations
from typing import NamedTuple

from classifier.messages import Message, gettext_noop
from workbooks.codes import CodeMatcher
from workbooks.layouts.column_names import (
    CODE,
    IDENTIFIER,
    NAME,
    PROPERTY,
    amount_rank,
    mentions,
    words_of,
)
from workbooks.layouts.profiles import Profile, is_code
from workbooks.list_drafts import Roles
from workbooks.lists import Grid
from workbooks.rubricators.roles import ABOVE, CODE_WORD, DEPTH, SCHEME
from workbooks.transitions.cells import is_word, parts_of

ROLES = {
    "old": gettext_noop("Old codes"),
    "new": gettext_noop("New codes"),
    "ignore": gettext_noop("Not used"),
}
OLD = r"стар\w+|прежн\w+|было|исходн\w+|old|from|source|previous"
NEW = r"нов\w+|стало|new|to|target|successors?"
NO_CODES = (
    rf"{PROPERTY}|{ABOVE}|{DEPTH}|остаток|приход|расход|дебет|кредит|partial\w*|part|share|flag|sort\w*"
)
EDITION = re.compile(r"\b(?:(?:19|20)\d\d|(?<=isco )\d\d|(?<=rev )\d(?: \d)?)\b")
FEW_FOUND = 0.3


class KeyReading(NamedTuple):
    old: Profile
    new: list[Profile]
    score: float
    doubt: Message | None

    @property
    def roles(self) -> Roles:
        return {self.old.index: "old"} | {profile.index: "new" for profile in self.new}


def readings_of(
    grid: Grid, given: Roles, old: CodeMatcher | None, new: CodeMatcher | None
) -> list[KeyReading]:
    """The best first."""
    filled = [profile for profile in grid.profiles if profile.values]
    coded = [
        p for p in filled if given.get(p.index) in ("old", "new") or _may_hold_codes(p, given, len(filled))
    ]
    found = {p.index: (_found(p, old), _found(p, new)) for p in coded}
    has_figures = any(p.holds_numbers and amount_rank(p.name) for p in filled)
    readings = []
    for left, right in permutations(coded, 2):
        targets = [p for p in coded if p is not left and _goes_with(p, right, given)]
        roles = KeyReading(left, targets, 0, None).roles
        if right is not targets[0] or any(roles.get(c, "ignore") != role for c, role in given.items()):
            continue
        named = _is_named(left, OLD) + _is_named(right, NEW) - _is_named(left, NEW) - _is_named(right, OLD)
        called = sum(mentions(p.name, f"{CODE_WORD}|{SCHEME}") for p in (left, right))
        listed = found[left.index][0] + found[right.index][1]
        # Where nothing else tells them apart, the old codes are on the left.
        order = 0.3 * (left.index < right.index) + 0.6 * _is_earlier(left.name, right.name)
        if given.keys() >= {left.index, right.index}:
            doubt = None
        elif any(codes and _overlap(p, codes) < FEW_FOUND for p, codes in ((left, old), (right, new))):
            doubt = Message(gettext_noop("Few of these codes are in the two rubricators. Is this their key?"))
        elif not (old and new) and named < 2 and (has_figures or (called < 2 and _are_figures(left, right))):
            doubt = Message(
                gettext_noop("These columns may hold amounts, not codes. Is this a transition key?")
            )
        else:
            doubt = None
        readings.append(KeyReading(left, targets, 2 * named + 0.4 * called + listed + order, doubt))
    return sorted(readings, key=lambda reading: -reading.score)


def _may_hold_codes(profile: Profile, given: Roles, width: int) -> bool:
    if profile.index in given or amount_rank(profile.name):
        return False
    if width == 2 and profile.share(is_word) == 1:
        return True
    is_other = mentions(profile.name, f"{NO_CODES}|{NAME}") and not mentions(profile.name, CODE)
    is_flag = {*profile.values} <= {"0", "1"} or mentions(profile.name, "partial\\w*")
    if width > 2 and (profile.counts_rows or is_other or is_flag):
        return False
    share = profile.share(lambda cell: any(is_code(part.replace(",", ".")) for part in parts_of(cell)[:1]))
    return share >= (0.1 if mentions(profile.name, NEW) else 0.5)


def _found(profile: Profile, codes: CodeMatcher | None) -> float:
    """The share of its cells that the rubricator lists."""
    return profile.share(lambda cell: any(map(codes.match, parts_of(cell)[:1]))) if codes else 0


def _overlap(profile: Profile, codes: CodeMatcher) -> float:
    """An official key may be far longer than the project's rubricator."""
    return _found(profile, codes) * max(1, len(profile.values) / len(codes.titles))


def _is_named(profile: Profile, pattern: str) -> bool:
    return mentions(profile.name, pattern) and not mentions(profile.name, NAME)


def _goes_with(profile: Profile, new: Profile, given: Roles) -> bool:
    """«Новый код 1» and «Новый код 2» both hold successors."""
    if "new" in given.values():
        return profile is new or given.get(profile.index) == "new"
    stems = {p.name.rstrip("0123456789_ ") for p in (profile, new)}
    return profile is new or (profile.index not in given and mentions(new.name, NEW) and len(stems) == 1)


def _is_earlier(first: str, second: str) -> bool:
    """By the editions in the names: NAICS 2017 and 2022, ISCO-88 and ISCO-08, Rev. 1.1 and Rev. 2."""
    found = [EDITION.findall(words_of(name)) for name in (first, second)]
    editions = [("19" if e > "50" else "20") + e if len(e) == 2 else e for each in found for e in each[-1:]]
    return len(editions) == 2 and editions[0] < editions[1]


def _are_figures(*profiles: Profile) -> bool:
    """Inventory numbers, or quantities, which have more different lengths than codes do."""
    return any(
        mentions(p.name, IDENTIFIER)
        or (p.holds_numbers and not p.share(lambda v: v[0] == "0") and len({*map(len, p.values)}) > 5)
        for p in profiles
    )
