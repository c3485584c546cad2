"""Which cases the desk, the results table or a bulk action is about."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from itertools import chain
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Exists, Expression, F, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Concat
from django.db.models.lookups import Exact, Range

from annotation.corpora.models import Item, Text
from annotation.labels.models import HAS_ROWS, Case
from annotation.labels.tally import totals_by_state
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from annotation.storage.batches import unindexed
from annotation.storage.lookups import Among
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

FEW = 500
MOST_WORDS = 8
MOST_SPANS = 20


@dataclass(frozen=True)
class Selection:
    states: Sequence[str] = ()
    """None means all."""
    search: str = ""
    """Parts of the name, in any order, or a code."""
    branch: str = ""
    """A code, with all below it."""
    upload_id: int | None = None
    least_percent: int = 0
    most_percent: int = 100
    differs: bool = False
    """Only names whose rows came with another code."""


class Condition(NamedTuple):
    on_case: Q
    first_texts: Callable[[QuerySet[Case]], list[int]]
    """Text ids that cover those of these cases that meet it, or else more than `FEW` ids."""


class Part(NamedTuple):
    cases: QuerySet[Case]
    few: bool
    """They are picked by id, so they can be counted at once."""


class Matches:
    """The selected cases that have rows."""

    def __init__(self, project: Project, states: Sequence[str], conditions: list[Condition]) -> None:
        self.project, self.states, self.conditions = project, states, conditions
        self.narrowed = Q(HAS_ROWS, *(condition.on_case for condition in self.conditions))
        self.parts: dict[str, Part] = {}

    @property
    def cases(self) -> QuerySet[Case]:
        """For reading them all. To read the first few in some order, take each state's apart."""
        return self.project.cases.filter(self.narrowed, state__in=self.states)

    def by_text(self) -> QuerySet[Case]:
        """For reading them a page at a time in the order of their texts, with no sorting of them all."""
        if self.conditions:
            few = all(self._part(state).few for state in self.filled_states)
        else:
            few = sum(self.filled_states.values()) <= FEW
        if few:
            ids = (self.in_state(state).values_list("pk", flat=True) for state in self.filled_states)
            return Case.objects.filter(pk__among=chain(*ids))
        # Hidden from the planner, which would start from the states' indexes.
        cases = self.project.cases.alias(in_state=Concat("state", Value("")))
        return cases.filter(self.narrowed, in_state__in=self.states)

    @cached_property
    def filled_states(self) -> dict[str, int]:
        """The selected states in which the project has any names, and how many."""
        totals = totals_by_state(self.project)
        return {state: totals[state].texts for state in self.states if totals[state].texts}

    def in_state(self, state: str) -> QuerySet[Case]:
        return self._part(state).cases

    def count(self) -> int | None:
        """None when there are too many to count at once."""
        if not self.conditions:
            return sum(self.filled_states.values())
        parts = [self._part(state) for state in self.filled_states]
        return sum(part.cases.count() for part in parts) if all(part.few for part in parts) else None

    def _part(self, state: str) -> Part:
        """A walk along any index soon meets a common condition, but would go all the way for a rare one.

        So each condition is first asked for its own matches, and a short list of them is used as it is.
        """
        if state not in self.parts:
            cases = self.project.cases.filter(HAS_ROWS, state=state)
            text_ids = min((each.first_texts(cases) for each in self.conditions), key=len, default=None)
            if few := text_ids is not None and len(text_ids) <= FEW:
                named = self.project.cases.filter(text_id__among=text_ids or ())
                cases = Case.objects.filter(pk__among=list(named.values_list("pk", flat=True)), state=state)
            self.parts[state] = Part(cases.filter(self.narrowed), few)
        return self.parts[state]


def matching(project: Project, selection: Selection) -> Matches:
    return Matches(project, selection.states or Case.State.values, list(_conditions(project, selection)))


def selected_ids(project: Project, stored: dict[str, Any]) -> list[int]:
    """For a selection that a job keeps as a dictionary."""
    return sorted(matching(project, Selection(**stored)).cases.values_list("pk", flat=True))


def _conditions(project: Project, selection: Selection) -> Iterator[Condition]:
    if selection.differs:
        differs = Q(differs_from_given=True)
        yield Condition(differs, lambda cases: _first_texts(cases.filter(differs).order_by("pk")))
    if selection.branch:
        yield _within("code_order", _runs_of(project, selection.branch))
    if (percents := (selection.least_percent, selection.most_percent)) != (0, 100):
        yield _within("percent", [percents])
    if selection.upload_id:
        items = Item.objects.filter(counted=True)
        of_text = items.filter(Exact(unindexed("upload_id"), selection.upload_id), text=OuterRef("text"))
        uploaded = _first_texts(items.filter(upload=selection.upload_id))
        yield Condition(Q(Exists(of_text)), lambda cases: uploaded)
    if search := selection.search.replace("\0", "").strip():
        named = _named(project, tuple(fold(search).split()[:MOST_WORDS]))
        is_code = project.rubricator and search in project.tree().id_of
        yield _either(named, _within("code_order", _runs_of(project, search))) if is_code else named


def _either(one: Condition, other: Condition) -> Condition:
    return Condition(
        one.on_case | other.on_case, lambda cases: one.first_texts(cases) + other.first_texts(cases)
    )


def _first_texts(rows: QuerySet) -> list[int]:
    return list(rows.values_list("text_id", flat=True)[: FEW + 1])


def _within(column: str, spans: Sequence[tuple[int, int]]) -> Condition:
    def tests_of(value: F | Expression) -> list[Q]:
        if len(spans) <= MOST_SPANS:
            return [Q(Range(value, span)) for span in spans]
        return [Q(Among(value, [each for first, last in spans for each in range(first, last + 1)]))]

    def first_texts(cases: QuerySet[Case]) -> list[int]:
        return [text_id for test in tests_of(F(column)) for text_id in _first_texts(cases.filter(test))]

    return Condition(reduce(or_, tests_of(unindexed(column))), first_texts)


def _runs_of(project: Project, code: str) -> list[tuple[int, int]]:
    if project.rubricator is None or code not in project.tree().id_of:
        raise InputError(gettext_noop("The code %(code)s is not in the rubricator."), code=code)
    return _runs(project.tree(), code)


@lru_cache(maxsize=16)
def _runs(tree: Tree, code: str) -> list[tuple[int, int]]:
    """A branch's ids, as unbroken runs. They are few when the rubricator's file follows the tree."""
    ids = set(tree.branch_ids(code))
    firsts, lasts = (sorted(each for each in ids if each + step not in ids) for step in (-1, 1))
    return list(zip(firsts, lasts, strict=True))


def _named(project: Project, words: tuple[str, ...]) -> Condition:
    text_ids = project.cases.values_list("text_id", flat=True)
    span = text_ids.order_by("text_id").first() or 0, text_ids.order_by("text_id").last() or 0
    on_case = Q(*(("text__folded__contains", word) for word in words))
    return Condition(on_case, lambda cases: _texts_with(project.corpus_id, project.created_at, span, words))


@lru_cache(maxsize=64)
def _texts_with(
    corpus_id: int, created_at: object, span: tuple[int, int], words: tuple[str, ...]
) -> list[int]:
    """Texts never change, so the next page or case of one search does not read them all again."""
    texts = Text.objects.filter(Exact(unindexed("corpus_id"), corpus_id), pk__range=span)
    found = texts.filter(*(Q(folded__contains=word) for word in words))
    return list(found.values_list("pk", flat=True)[: FEW + 1])
