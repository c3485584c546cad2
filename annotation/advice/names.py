"""Which of a project's names want advice, and how many have it."""

from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, QuerySet

from annotation.advisers.models import Adviser, StoredAdvice
from annotation.advisers.store import advice_rows
from annotation.labels.models import HAS_ROWS, Case
from annotation.projects.models import Project

State = StoredAdvice.State


class AdviceCounts(NamedTuple):
    advised: int
    unusable: int
    waiting: int


def unadvised(project: Project, adviser: Adviser) -> QuerySet[Case]:
    """Doubtful names, in the order of the review queue."""
    settled = advice_rows(project, adviser).filter(case=OuterRef("pk")).exclude(state=State.OPEN)
    doubtful = project.cases.filter(HAS_ROWS, state=Case.State.REVIEW)
    return doubtful.filter(~Exists(settled)).order_by("-priority", "pk")


def advice_counts(project: Project, adviser: Adviser) -> AdviceCounts:
    states = dict(advice_rows(project, adviser).exclude(case=None).values_list("state").annotate(Count("pk")))
    waiting = unadvised(project, adviser).count()
    return AdviceCounts(states.get(State.GIVEN, 0), states.get(State.UNUSABLE, 0), waiting)
