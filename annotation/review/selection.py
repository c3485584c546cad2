"""Which cases the desk, the results table or a bulk action is about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.corpora.models import Text
from annotation.labels.models import HAS_ROWS, Case, OtherCode
from annotation.labels.totals import totals_by_state
from annotation.projects.archive import counted_items
from annotation.projects.models import Project
from annotation.review.columns import with_value
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

FEW = 2000
MOST_FOUND = 100_000
"""A search lists up to so many texts. Names with a word lie together, so a walk may meet them late."""
MOST_WORDS = 8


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
    column: str = ""
    """A header of the files, or `columns.GIVEN_CODE`. Only names with a row that has `value` there."""
    value: str = ""


class Matches:
    """The selected cases that have rows. Filters need only the index `case_lists`, which is quick to scan."""

    def __init__(self, project: Project, states: Sequence[str], conditions: list[Q]) -> None:
        self.project, self.states, self.conditions = project, states, conditions

    @property
    def cases(self) -> QuerySet[Case]:
        return self.in_states(*self.states)

    def in_states(self, *states: str) -> QuerySet[Case]:
        return self.project.cases.filter(HAS_ROWS, *self.conditions, state__in=states)

    def along_index(self) -> QuerySet[Case]:
        """For reading the first few by name or by text.

        A walk along those indexes soon meets common cases, but would go all the way for rare ones.
        """
        if self._few is not None:
            return Case.objects.filter(pk__among=self._few)
        others = set(Case.State.values) - set(self.states)
        return self.project.cases.filter(HAS_ROWS, *self.conditions).exclude(state__in=others)

    @cached_property
    def filled_states(self) -> dict[str, int]:
        """The selected states in which the project has any names, and how many."""
        totals = totals_by_state(self.project)
        return {state: totals[state].texts for state in self.states if totals[state].texts}

    def count(self) -> int | None:
        """None when there are too many to count at once."""
        if not self.conditions:
            return sum(self.filled_states.values())
        return None if self._few is None else len(self._few)

    @cached_property
    def _few(self) -> list[int] | None:
        ids = list(self.cases.values_list("pk", flat=True)[: FEW + 1])
        return ids if len(ids) <= FEW else None


def matching(project: Project, selection: Selection) -> Matches:
    return Matches(project, selection.states or Case.State.values, list(_conditions(project, selection)))


def selected_ids(project: Project, stored: dict[str, Any]) -> list[int]:
    """For a selection that a job keeps as a dictionary."""
    return sorted(matching(project, Selection(**stored)).cases.values_list("pk", flat=True))


def _conditions(project: Project, selection: Selection) -> Iterator[Q]:
    if selection.differs:
        yield Q(differs_from_given=True)
    if selection.branch:
        yield _in_branch(project, selection.branch)
    if (selection.least_percent, selection.most_percent) != (0, 100):
        least, most = selection.least_percent - 0.5, selection.most_percent + 0.5
        yield Q(confidence__gte=least / 100, confidence__lt=most / 100)
    if selection.upload_id:
        items = counted_items(project).filter(upload=selection.upload_id)
        text_ids = list(items.values_list("text_id", flat=True)[: FEW + 1])
        yield _listed(text_ids, Q(Exists(items.filter(text=OuterRef("text")))), FEW)
    if selection.column and (value := selection.value.replace("\0", "").strip()):
        yield with_value(project, selection.column, value)
    if search := selection.search.replace("\0", "").strip():
        named = _named(project, tuple(fold(search).split()[:MOST_WORDS]))
        is_code = project.rubricator and search in project.tree().id_of
        yield named | _in_branch(project, search) if is_code else named


def _listed(text_ids: list[int], otherwise: Q, most: int) -> Q:
    """A test that reads another table is soon met if many texts pass it. If few do, their list is quicker."""
    return Q(text_id__among=text_ids) if len(text_ids) <= most else otherwise


def _in_branch(project: Project, code: str) -> Q:
    if project.rubricator is None or code not in project.tree().id_of:
        raise InputError(gettext_noop("The code %(code)s is not in the rubricator."), code=code)
    code_ids = project.tree().branch_ids(code)
    return Q(code__among=code_ids) | Q(pk__in=OtherCode.objects.filter(code__among=code_ids).values("case"))


def _named(project: Project, words: tuple[str, ...]) -> Q:
    text_ids = project.cases.values_list("text_id", flat=True).order_by("text_id")
    span = text_ids.first() or 0, text_ids.last() or 0
    has_words = Text.objects.filter(*(Q(folded__contains=word) for word in words), pk=OuterRef("text"))
    return _listed(_texts_with(project.created_at, span, words), Q(Exists(has_words)), MOST_FOUND)


@lru_cache(maxsize=16)
def _texts_with(created_at: object, span: tuple[int, int], words: tuple[str, ...]) -> list[int]:
    """Texts never change, so the next page or case of one search does not read them all again."""
    found = Text.objects.filter(*(Q(folded__contains=word) for word in words), pk__range=span)
    return list(found.values_list("pk", flat=True)[: MOST_FOUND + 1])
