"""Find the rows of a report that are groups: each is the sum of the items under it."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate, takewhile
from typing import NamedTuple

MENTIONS_TOTAL = re.compile(r"^(итог|всего|(sub)?total)\b|\b(итого?|всего|(sub)?total)\W*$", re.I)
DEEPEST = 10
CHANCE_CENTS = 20_00
"""Counts as small as this add up to one another by chance."""


class AmountRow(NamedTuple):
    """A row with an amount."""

    row: int
    cents: int
    text: str
    is_total: bool
    lacks_details: bool

    @property
    def may_be_item(self) -> bool:
        return bool(self.text) and not self.is_total


class Match(NamedTuple):
    groups: dict[int, int]
    """How many items each holds, by row."""
    cents: int
    """The sum of the items that remain."""


def subtotal_rows(figures: list[AmountRow]) -> set[int]:
    """ "Total Furniture" is named much like the oil "Total Quartz", but is the sum of the rows above it."""
    rows = set()
    cents = count = 0
    for figure in figures:
        adds_up = figure.cents == cents != 0 and (count > 1 or figure.lacks_details)
        if adds_up and MENTIONS_TOTAL.search(figure.text):
            rows.add(figure.row)
        if figure.is_total or figure.row in rows:
            cents = count = 0
        elif figure.text:
            cents, count = cents + figure.cents, count + 1
    return rows


def group_rows(figures: list[AmountRow], outlined: Collection[int] = ()) -> set[int]:
    """A sum can match by chance, so it counts only with a second sign.

    Either the items then add up to the sheet's own total, or the rows differ from items: they lack details,
    or the sheet's outline folds other rows under them.
    """
    totals = {figure.cents for figure in figures if figure.is_total}
    if sum(figure.cents for figure in figures if figure.may_be_item) in totals:
        return set()
    differing = sum(f.may_be_item and (f.lacks_details or f.row in outlined) for f in figures)
    by_signs = _match(figures, lambda figure, items: figure.lacks_details or figure.row in outlined)
    if by_signs.cents in totals:
        return set(by_signs.groups)
    of_several = _match(figures, lambda figure, items: items > 1)
    for match in (of_several, _match(figures, lambda figure, items: True)):
        if match.cents in totals:
            return set(match.groups)
    if not outlined and all(abs(figure.cents) <= CHANCE_CENTS for figure in figures):
        return set()
    if len(by_signs.groups) * 2 > differing and max(by_signs.groups.values()) > 1:
        return set(by_signs.groups)
    # With neither, only groups that cover the sheet from its first row are beyond chance.
    opens_with_group = bool(figures) and of_several.groups.get(figures[0].row, 0) >= 3
    return set(of_several.groups) if opens_with_group and len(of_several.groups) > 1 and not totals else set()


def opens_with_sum(cents: Iterator[int]) -> bool:
    """Whether the first row may be a group: the rows under it, groups and all, come to a multiple of it."""
    first = next(cents, 0)
    sums = takewhile(lambda total: abs(total) < DEEPEST * abs(first), accumulate(cents))
    return any(total % first == 0 for total in sums)


def mentions_total(text: str) -> bool:
    """Looser than `MENTIONS_TOTAL`, and much quicker."""
    text = text.lower()
    return "total" in text or "итог" in text or "всего" in text


def _match(figures: list[AmountRow], may_be_group: Callable[[AmountRow, int], bool]) -> Match:
    """From the bottom up: a group ends where another group, a total or the table does."""
    groups = {}
    cents = count = 0
    count_at_end = {0: 0}
    text_below = ""
    for figure in reversed(figures):
        items = count - count_at_end.get(cents - figure.cents, count) if figure.cents else 0
        repeats_name = figure.text == text_below
        if (
            items
            and not figure.is_total
            and (not figure.text or (may_be_group(figure, items) and not repeats_name))
        ):
            groups[figure.row] = items
        if figure.is_total or figure.row in groups:
            count_at_end[cents] = count
        elif figure.text:
            cents, count, text_below = cents + figure.cents, count + 1, figure.text
    return Match(groups, cents)
