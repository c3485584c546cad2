"""Which case an expert sees next: the one that saves most, unless it looks like one just answered."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from annotation.accounts.models import User
from annotation.labels.cases import case_with_text
from annotation.labels.models import Action, Case, Label
from annotation.projects.models import Project
from annotation.review.leases import held_by_others, release, take
from annotation.review.models import Skip
from annotation.review.selection import Matches, Selection, matching
from classifier.likeness import likeness

State = Case.State
TO_REVIEW = (State.REVIEW, State.PENDING)
CANDIDATES = 40
REMEMBERED = 20
"""How many of the last answers keep their look-alikes back."""
HELD_BACK = 0.9
"""The share of its priority that a case loses to an answer on the same words."""


class Sketch(NamedTuple):
    """As much of a case as choosing needs. The fields are `Case`'s."""

    pk: int
    priority: float
    sort_name: str
    twin_key: int
    revision: int


def next_case(project: Project, user: User, selection: Selection = Selection()) -> Case | None:  # noqa: B008
    """Lease the best case to the user. With no states selected, that is one which waits for review."""
    recent = _just_seen(project, user)
    for cases in _in_turn(project, user, selection, recent):
        candidates = map(
            Sketch._make, cases.order_by("-priority", "pk").values_list(*Sketch._fields)[:CANDIDATES]
        )
        for candidate in sorted(candidates, key=lambda sketch: -_worth(sketch, recent)):
            if take(Case(pk=candidate.pk, project=project), user) != user:
                continue
            # A colleague may have answered it and moved on since the candidates were read.
            case = case_with_text(project, candidate.pk)
            if case and case.revision == candidate.revision:
                return case
            release(candidate.pk, user)
    return None


def names_waiting(project: Project, selection: Selection) -> int | None:
    """None when filters leave too many to count at once."""
    return _waiting(project, selection).count()


def skip(case: Case, *, by: User) -> None:
    again = {"project_id": case.project_id, "created_at": timezone.now()}
    Skip.objects.update_or_create(case=case, user=by, defaults=again)
    release(case.pk, by)


def bring_back_skipped(project: Project, *, by: User, only: Case | None = None) -> None:
    (only or project).skips.filter(user=by).delete()


def skipped_count(project: Project, user: User) -> int:
    return _skips(project, user).count()


def last_skip(project: Project, user: User, after: Action | None) -> Skip | None:
    """The skip that an undo takes back, if there is one later than the user's last action."""
    skips = _skips(project, user).select_related("case__text").order_by("created_at", "pk")
    return (skips.filter(created_at__gt=after.created_at) if after else skips).last()


def _skips(project: Project, user: User) -> QuerySet[Skip]:
    return project.skips.filter(user=user).exclude(case__state__in=[State.DECIDED, State.NO_CODE])


def _waiting(project: Project, selection: Selection) -> Matches:
    return matching(project, replace(selection, states=selection.states or TO_REVIEW))


def _in_turn(
    project: Project, user: User, selection: Selection, recent: list[Sketch]
) -> Iterator[QuerySet[Case]]:
    """One state after another, each straight off its index; twins of the last answers wait."""
    matches = _waiting(project, selection)
    taken = held_by_others(project, user)
    skipped = Exists(Skip.objects.filter(case=OuterRef("pk"), user=user))
    for state in matches.states:
        free = matches.in_states(state).exclude(Q(pk__among=taken) | Q(first_coder=user) | skipped)
        yield free.exclude(twin_key__among={sketch.twin_key for sketch in recent})
        yield free


def _just_seen(project: Project, user: User) -> list[Sketch]:
    skipped = project.skips.filter(user=user).order_by("-pk").values_list("case_id", flat=True)[:3]
    cases = Case.objects.filter(pk__among=[*_answered(project.pk), *skipped])
    return list(map(Sketch._make, cases.values_list(*Sketch._fields)))


def _answered(project_id: int) -> QuerySet[Action, Any]:
    """Not a join: an import has thousands of labels, so PostgreSQL would plan to read them all."""
    latest = Action.objects.filter(project=project_id).order_by("-pk").values("pk")[:REMEMBERED]
    decisions = Action.objects.filter(pk__in=latest, kind=Action.Kind.DECISION).exclude(
        undone_by__isnull=False
    )
    labels = Label.objects.filter(action=OuterRef("pk")).order_by("pk")
    return decisions.values_list(Subquery(labels.values("case_id")[:1]), flat=True)


def _worth(case: Sketch, recent: list[Sketch]) -> float:
    """An answer teaches the model about its look-alikes, so asking about those next would be wasted."""
    nearest = max((likeness(case.sort_name, other.sort_name) for other in recent), default=0)
    return case.priority * (1 - HELD_BACK * nearest)
