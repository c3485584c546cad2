"""Undecided names that a decision may settle as well."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.labels.models import OPEN, Case
from annotation.review.blind import is_blind
from annotation.review.leases import held_by_others
from classifier.likeness import likeness

NEIGHBOURS = 40
IN_SIGHT = 300
"""How far along the alphabet undecided names are looked for."""
OFFERED = 50
LEAST_LIKENESS = 0.5
LONGEST_NAME = 300
"""Documents that merely open alike are not a group."""
FIELDS = ("pk", "text__name", "text__folded", "twin_key", "rows", "revision", "code_id", "split")


class Similar(NamedTuple):
    case_id: int
    revision: int
    name: str
    rows: int
    code_id: int | None
    """What it is predicted to have."""
    near_identical: bool


def similar_to(case: Case, user: User, predicted_id: int | None = None) -> list[Similar]:
    """Likest first, from its alphabetical neighbours and from the names predicted to have the same code.

    `predicted_id` is the code that the case had before the decision.
    """
    project, folded = case.project, case.text.folded
    if len(folded) > LONGEST_NAME:
        return []
    found = {other.pk: other for other in _neighbours(project.pk, case.sort_name, predicted_id or -1)}
    taken = {case.pk, *held_by_others(project, user)}
    scored = []
    for other in found.values():
        score = 2.0 if other.twin_key == case.twin_key else likeness(folded, other.text__folded)
        if (
            score >= LEAST_LIKENESS
            and other.pk not in taken
            and not other.split
            and not is_blind(project, other.pk)
        ):
            offer = Similar(other.pk, other.revision, other.text__name, other.rows, other.code_id, score == 2)
            scored.append((-round(score, 2), other.text__folded, offer))
    return [offer for _, _, offer in sorted(scored)[:OFFERED]]


def _neighbours(project_id: int, sort_name: str, code_id: int) -> QuerySet[Any]:
    cases = Case.objects.filter(project=project_id, rows__gt=0)
    parts = [
        cases.filter(state=Case.State.REVIEW, code=code_id).order_by("-priority", "pk")[:NEIGHBOURS],
        cases.filter(sort_name__gte=sort_name).order_by("sort_name", "pk")[:IN_SIGHT],
        cases.filter(sort_name__lt=sort_name).order_by("-sort_name", "-pk")[:IN_SIGHT],
    ]
    states = (part.values_list("pk", "state") for part in parts)
    ids = [pk for part in states for pk in [pk for pk, state in part if state in OPEN][: 2 * NEIGHBOURS]]
    return Case.objects.filter(pk__among=ids).values_list(*FIELDS, named=True)
