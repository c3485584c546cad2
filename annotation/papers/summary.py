"""A file's summary: its rows and money, added up in each way that an auditor asks for."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from annotation.ledgers.ledger import Categories, Ledger
from annotation.ledgers.values import ValueFinding
from annotation.papers.headings import TITLES, WORDS, attribute_title, described, heading, rows_under


class Figure(NamedTuple):
    where: dict[str, str]
    """The headings and values that its rows have."""
    rows: int
    amount: float
    cells: Sequence[tuple[str, str]] = ()
    """For each of its table's headings, a code and words."""


def amounts_of(ledger: Ledger) -> np.ndarray:
    return np.nan_to_num(ledger.arrays["amount"])


def figure_of(ledger: Ledger, where: Mapping[str, str]) -> Figure:
    rows = rows_under(ledger, where)
    return Figure(dict(where), len(rows), _sum(amounts_of(ledger)[rows].tolist()))


def _sum(amounts: list[float]) -> float:
    """A plain sum of 400,000 large amounts loses kopecks."""
    return round(math.fsum(amounts), 6)


@dataclass
class Breakdown:
    """The rows under `within`, by one heading or two. It is a sequence of figures, made as they are read."""

    ledger: Ledger
    key: str
    title: str
    by: list[str]
    within: dict[str, str] = field(default_factory=dict)

    @cached_property
    def _groups(self) -> list[tuple[tuple[str, ...], int, float]]:
        columns = [heading(self.ledger, name) for name in self.by]
        joint, rows = reduce(Categories.paired, columns), rows_under(self.ledger, self.within)
        counts = np.bincount(joint.places[rows], minlength=len(joint.values)).tolist()
        amounts = amounts_of(self.ledger)[rows[np.argsort(joint.places[rows])]].tolist()
        groups = [
            (values if len(columns) > 1 else (values,), count, _sum(amounts[end - count : end]))
            for values, count, end in zip(joint.values, counts, np.cumsum(counts).tolist(), strict=True)
            if count
        ]
        kind = self.by[0].partition(":")[0]
        if kind in WORDS:
            return sorted(groups, key=lambda group: list(WORDS[kind]).index(group[0][0]))
        if kind in ("value", "written") and not self.within:
            return sorted(groups, key=lambda group: _in_order(group[0][0]))
        return sorted(groups, key=lambda group: (-abs(group[2]), -group[1], group[0]))

    def __len__(self) -> int:
        return len(self._groups)

    def __getitem__(self, part: slice) -> list[Figure]:
        figures = []
        for values, rows, amount in self._groups[part]:
            where = dict(zip(self.by, values, strict=True))
            cells = [described(self.ledger, *pair) for pair in where.items()]
            figures.append(Figure(self.within | where, rows, amount, cells))
        return figures

    def __iter__(self) -> Iterator[Figure]:
        return iter(self[:])

    @property
    def headers(self) -> list[str]:
        return [str(TITLES[name.partition(":")[0]]) for name in self.by]

    @cached_property
    def total(self) -> Figure:
        return figure_of(self.ledger, self.within)


def _in_order(value: str) -> tuple[bool, bool, str]:
    """Numbers by size, then lists and words, then the rows with no value."""
    return not value, not value.isdecimal(), value.zfill(20) if value.isdecimal() else value


def levels_in(ledger: Ledger) -> int:
    return max((len(ledger.tree.hierarchy.lineage(code)) for code in ledger.codes.values if code), default=1)


def breakdowns(ledger: Ledger, level: int = 0) -> dict[str, Breakdown]:
    """Those that say anything of this file, by key. Codes are added up at `level` or, with 0, one by one."""
    found = []

    def add(key: str, title: str, *by: str, **within: str) -> None:
        found.append(Breakdown(ledger, key, title, list(by), within))

    add("ways", _("How the rows were settled"), "way")
    titles = {name: {"name": attribute_title(ledger, name)} for name in ledger.about["attributes"]}
    for name in ledger.about["links"]:
        add(f"findings:{name}", _("“%(name)s” against the codes") % titles[name], f"finding:{name}")
    for name in ledger.about["links"]:
        differing = {f"finding:{name}": ValueFinding.DIFFERS.value}
        where = _("Where “%(name)s” differs") % titles[name]
        add(f"differences:{name}", where, f"written:{name}", f"value:{name}", **differing)
    for name, title in titles.items():
        if any(heading(ledger, f"value:{name}").values):
            add(f"values:{name}", _("By “%(name)s”") % title, f"value:{name}")
    add("codes", _("By code"), f"level:{level}" if level else "code")
    if any(ledger.categories["old_code"]):
        add("changes", _("Old code against new"), "change")
        add("moves", _("Codes that changed"), "old", "code", change="changed")
        add("mappings", _("Codes that were mapped or moved"), "old", "code", change="mapped")
    if any(heading(ledger, "coder").values):
        add("coders", _("Each coder's work"), "coder", way="person")
    return {each.key: each for each in found}
