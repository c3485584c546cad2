"""An ordered list of rules, and what they say together of a record."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Self

import numpy as np

from classifier.hierarchy import Hierarchy
from classifier.methods.allowed import Allowed
from classifier.prediction import Prediction, Status
from classifier.records import NO_CELLS, Cells, cells_in
from classifier.rules.column_index import NOTHING, ColumnIndex, Memo, Met, words_in
from classifier.rules.rule import GIVE, HAS, NAME, NEVER, REVIEW, Condition, Rule, check_count
from classifier.status import NO_EFFECT, RuleEffect
from classifier.text import get_language
from classifier.text.identity import fold

MASKS_KEPT, NAMES_KEPT = 2048, 10_000


class RuleIndex:
    """A rule need be tried only where its least shared plain condition is met, if it has one."""

    def __init__(
        self, rules: Iterable[tuple[int, Sequence[Condition]]], numbers: Mapping[Condition, int]
    ) -> None:
        self.waiting: dict[int | None, list[tuple[int, set[int], set[int]]]] = defaultdict(list)
        for place, conditions in rules:
            barring = {numbers[condition] for condition in conditions if condition.negated}
            needed = {numbers[condition] for condition in conditions} - barring
            self.waiting[min(needed, default=None)].append((place, needed, barring))

    def matching(self, met: Met) -> tuple[int, ...]:
        places = [
            place
            for number in (None, *met)
            for place, needed, barring in self.waiting.get(number, ())
            if needed <= met and met.isdisjoint(barring)
        ]
        return tuple(sorted(places))


class Rulebook:
    def __init__(
        self,
        rules: Iterable[Rule],
        hierarchy: Hierarchy,
        language: str,
        forms: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        """`forms` come from a model file, which so needs no morphology to be loaded."""
        self.rules = [rule if rule.name else replace(rule, name=str(at)) for at, rule in enumerate(rules, 1)]
        check_count(len(self.rules))
        self.hierarchy, self.language, reader = hierarchy, language, get_language(language)
        uses = Counter(condition for rule in self.rules for condition in rule.conditions)
        conditions = sorted(uses, key=uses.__getitem__)
        wanted = {word for c in conditions if c.plain_test == HAS for word in words_in(c.value, reader)}
        self.forms = {word: _forms(language, word) for word in wanted} if forms is None else forms
        by_column: dict[str, dict[int, Condition]] = defaultdict(dict)
        spelling = {fold(condition.column): condition.column for condition in reversed(conditions)}
        for number, condition in enumerate(conditions):
            by_column[spelling[fold(condition.column)]][number] = condition
        self._indexes = {name: ColumnIndex(each, reader, self.forms) for name, each in by_column.items()}
        self._name = self._indexes.pop(NAME, None)
        self.columns = tuple(self._indexes)
        """The columns that the rules test, beside the name."""
        numbers = {condition: number for number, condition in enumerate(conditions)}
        self._by_condition = RuleIndex(enumerate(rule.conditions for rule in self.rules), numbers)
        self._on_columns = {
            place: [(spelling[fold(each.column)], numbers[each]) for each in rule.conditions if each.column]
            for place, rule in enumerate(self.rules)
        }
        on_name = {
            place: [each for each in self.rules[place].conditions if not each.column]
            for place, tests in self._on_columns.items()
            if tests
        }
        self._testing_columns = RuleIndex(((place, each) for place, each in on_name.items() if each), numbers)
        self._always_asked = self._asked_by(place for place, each in on_name.items() if not each)
        self._effects, self._effect_of_rules = Memo(self._find_effect), Memo(self._combine)
        self._needs_cells = Memo(self._find_asked)
        self._cells_met = Memo(self._find_met)
        self._name_met = lru_cache(NAMES_KEPT)(self._name.met_by) if self._name else lambda folded: NOTHING
        self.mask = lru_cache(MASKS_KEPT)(self._mask)

    def __len__(self) -> int:
        return len(self.rules)

    def effect(self, folded: str, context: Cells = NO_CELLS) -> RuleEffect:
        """For a folded name and its row's other cells, of which a missing one is empty."""
        met = self._name_met(folded)
        if self.columns and (asked := self._needs_cells[met]):
            cells = cells_in(context, self.columns)
            for column, numbers in asked:
                met |= numbers & self._cells_met[column, cells.get(column, "")]
        return self._effects[met]

    def reads_cells(self, folded: str) -> bool:
        """Whether rows of this name may fare differently."""
        return bool(self.columns and self._needs_cells[self._name_met(folded)])

    def named(self, effect: RuleEffect) -> tuple[Rule, ...]:
        return tuple([self.rules[place] for place in effect.rules])

    def given(self, effect: RuleEffect) -> Prediction:
        return Prediction(Status.RULE, (effect.code,), (1.0,), None, self.named(effect))

    def allowed(self, effects: Sequence[RuleEffect], trained: Hierarchy) -> Allowed | None:
        """By the positions of the hierarchy that a method was trained on. None if nothing is forbidden."""
        row_of: dict[tuple[int, ...], int] = {}
        rows = [row_of.setdefault(effect.limits, len(row_of)) for effect in effects]
        if not any(row_of):
            return None
        table = np.stack([self.mask(limits) for limits in row_of])
        if (positions := _positions(trained, self.hierarchy)) is not None:
            table = np.ascontiguousarray(table[:, positions])
        return Allowed(table, np.array(rows, np.int32))

    def state(self) -> dict[str, Any]:
        return {
            "rules": [rule.state() for rule in self.rules],
            "language": self.language,
            "forms": self.forms,
        }

    @classmethod
    def restored(cls, state: dict[str, Any], hierarchy: Hierarchy) -> Self:
        return cls(map(Rule.restored, state["rules"]), hierarchy, state["language"], state["forms"])

    def _find_asked(self, met: Met) -> list[tuple[str, Met]]:
        """The conditions on each column that still matter, once the name has met these."""
        return self._always_asked + self._asked_by(self._testing_columns.matching(met))

    def _asked_by(self, places: Iterable[int]) -> list[tuple[str, Met]]:
        numbers = defaultdict(set)
        for place in places:
            for column, number in self._on_columns[place]:
                numbers[column].add(number)
        return [(column, frozenset(each)) for column, each in numbers.items()]

    def _find_met(self, cell: tuple[str, str]) -> Met:
        return self._indexes[cell[0]].met_by(fold(cell[1]))

    def _find_effect(self, met: Met) -> RuleEffect:
        return self._effect_of_rules[self._by_condition.matching(met)]

    def _combine(self, places: tuple[int, ...]) -> RuleEffect:
        if not places:
            return NO_EFFECT
        first = next((at for at in places if self.rules[at].action in (GIVE, REVIEW)), None)
        limits = tuple(at for at in places if self.rules[at].action not in (GIVE, REVIEW))
        if first is None:
            return RuleEffect(limits, None, False, limits, self._checker(limits))
        rule = self.rules[first]
        codes = [code for code in rule.codes if code in self.hierarchy.current_codes]
        if rule.action == GIVE and len(codes) == 1:
            return RuleEffect((first,), codes[0], False, limits, self._checker(limits))
        # A code that was split leaves a choice among its successors, and one that is gone an open choice.
        narrowing = (first, *limits) if codes else limits
        return RuleEffect((first, *limits), None, True, narrowing, self._checker(narrowing))

    def _checker(self, limits: tuple[int, ...]) -> Callable[[Any], bool] | None:
        return partial(self._allows, limits) if limits else None

    def _allows(self, limits: tuple[int, ...], code: str) -> bool:
        position = self.hierarchy.position.get(code)
        return position is not None and bool(self.mask(limits)[position])

    def _mask(self, limits: tuple[int, ...]) -> np.ndarray:
        """Which codes these rules allow, by position."""
        if not limits:
            return np.ones(len(self.hierarchy), bool)
        if len(limits) > 1:
            return self.mask(limits[:-1]) & self.mask(limits[-1:])
        rule, hierarchy = self.rules[limits[0]], self.hierarchy
        listed = np.zeros(len(hierarchy), bool)
        for code in filter(hierarchy.__contains__, rule.codes):
            position = hierarchy.position[code]
            depth = hierarchy.paths[position].tolist().index(position)
            listed[position if rule.action == GIVE else hierarchy.paths[:-1, depth] == position] = True
        return ~listed if rule.action == NEVER else listed


@lru_cache(maxsize=8)
def _positions(trained: Hierarchy, today: Hierarchy) -> np.ndarray | None:
    """Where each trained code stands today; None if none has moved. One that is gone is never proposed."""
    return (
        None if trained.codes == today.codes else np.array([today.position.get(c, 0) for c in trained.codes])
    )


@lru_cache(maxsize=50_000)
def _forms(language: str, word: str) -> Sequence[str]:
    return get_language(language).forms(word)
