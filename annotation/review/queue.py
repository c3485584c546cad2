"""Which case an expert sees next: by default, the one that puts most right for its time."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from typing import Any, NamedTuple

from django.core.cache import cache
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextChoices
from django.db.models.functions import Abs
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.labels.cases import case_with_text
from annotation.labels.models import Action, Case, Label
from annotation.labels.undo import first_label, last_action
from annotation.projects.models import Project
from annotation.review.leases import held_by_others, release, take
from annotation.review.models import Skip
from annotation.review.selection import Matches, Selection, matching
from annotation.review.similar import neighbours_of
from classifier.likeness import likeness

State = Case.State
TO_REVIEW = (State.REVIEW, State.PENDING)
CANDIDATES = 40
REMEMBERED = 20
"""How many of the last answers keep their look-alikes back."""
HELD_BACK = 0.9
"""The share of its priority that a case loses to an answer on the same words."""
ALIKE = 0.25
LONG_QUEUE, HEAD, HEAD_KEPT_SECONDS = 50_000, 300, 180


class Order(TextChoices):
    GAIN = "gain", _("Quickest overall")
    EASIEST = "easiest", _("Easiest first")
    MONEY = "money", _("Most money first")
    SIMILAR = "similar", _("Similar together")


SORTED_BY: dict[str, list[Any]] = {
    Order.EASIEST: ["-confidence", "pk"],
    Order.MONEY: [Abs("amount").desc(), "-rows", "pk"],
}


class Sketch(NamedTuple):
    """As much of a case as choosing needs. The fields are `Case`'s."""

    pk: int
    priority: float
    sort_name: str
    twin_key: int
    revision: int


def next_case(
    project: Project,
    user: User,
    selection: Selection = Selection(),  # noqa: B008
    order: str = Order.GAIN,
) -> Case | None:
    """Lease the best case to the user. With no states selected, that is one which waits for review."""
    for candidates in _in_turn(project, user, selection, order):
        for candidate in candidates:
            if take(Case(pk=candidate.pk, project=project), user) != user:
                continue
            # A colleague may have answered it and moved on since the candidates were read.
            case = case_with_text(project, candidate.pk)
            if case and case.revision == candidate.revision:
                return case
            release([candidate.pk], user)
    return None


def names_waiting(project: Project, selection: Selection) -> int | None:
    """None when filters leave too many to count at once."""
    return waiting(project, selection).count()


def skip(case: Case, *, by: User) -> None:
    again = {"project_id": case.project_id, "created_at": timezone.now()}
    Skip.objects.update_or_create(case=case, user=by, defaults=again)
    release([case.pk], by)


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


def waiting(project: Project, selection: Selection) -> Matches:
    return matching(project, replace(selection, states=selection.states or TO_REVIEW))


def free_cases(cases: QuerySet[Case], project: Project, user: User) -> QuerySet[Case]:
    """Less those that colleagues hold, and those that the user has skipped or answered blind."""
    skipped = Exists(Skip.objects.filter(case=OuterRef("pk"), user=user))
    return cases.exclude(Q(pk__among=held_by_others(project, user)) | Q(first_coder=user) | skipped)


def _in_turn(project: Project, user: User, selection: Selection, order: str) -> Iterator[list[Sketch]]:
    """Candidates, best first, from the likeliest place and then from the next."""
    matches = waiting(project, selection)
    if order in SORTED_BY:
        for ids in _heads(matches, user, order, selection):
            yield _sketches(free_cases(_among(ids, matches), project, user).order_by(*SORTED_BY[order]))
    if order == Order.SIMILAR and (last := _last_answered(project, user)):
        near = _among(neighbours_of(last), matches)
        found = free_cases(near, project, user).order_by("sort_name").values_list(*Sketch._fields)
        scored = [(likeness(last.sort_name, each.sort_name), each) for each in map(Sketch._make, found)]
        yield [each for score, each in sorted(scored, key=lambda pair: -pair[0]) if score >= ALIKE]
    recent = _just_seen(project, user)
    # One state after another, each straight off its index. Twins of the last answers wait.
    for state in matches.states:
        free = free_cases(matches.in_states(state), project, user).order_by("-priority", "pk")
        for cases in free.exclude(twin_key__among={sketch.twin_key for sketch in recent}), free:
            yield sorted(_sketches(cases), key=lambda sketch: -_worth(sketch, recent))


def _heads(matches: Matches, user: User, order: str, selection: Selection) -> Iterator[list[int]]:
    """The first ids in an order that no index has. A long queue is sorted again only now and then."""
    project = matches.project
    key = (
        "queue-"
        + sha256(repr((project.pk, project.created_at, user.pk, order, selection)).encode()).hexdigest()
    )
    if kept := cache.get(key):
        yield kept
    barred = project.skips.filter(user=user).count() + project.leases.count()
    ids = list(matches.cases.order_by(*SORTED_BY[order]).values_list("pk", flat=True)[: HEAD + barred])
    if sum(matches.filled_states.values()) > LONG_QUEUE:
        cache.set(key, ids, HEAD_KEPT_SECONDS)
    yield ids


def _among(ids: list[int], matches: Matches) -> QuerySet[Case]:
    """Without the project, from whose index the database would otherwise start."""
    return Case.objects.filter(*matches.conditions, pk__among=ids, state__in=matches.states, rows__gt=0)


def _sketches(cases: QuerySet[Case]) -> list[Sketch]:
    return list(map(Sketch._make, cases.values_list(*Sketch._fields)[:CANDIDATES]))


def _last_answered(project: Project, user: User) -> Case | None:
    action = last_action(project, user)
    label = first_label(action) if action else None
    return label.case if label else None


def _just_seen(project: Project, user: User) -> list[Sketch]:
    skipped = project.skips.filter(user=user).order_by("-pk").values_list("case_id", flat=True)[:3]
    return _sketches(Case.objects.filter(pk__among=[*_answered(project.pk), *skipped]))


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
