"""Undecided names that a decision may settle as well."""

from typing import NamedTuple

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
    near = Case.objects.filter(pk__among=neighbours_of(case, predicted_id or -1))
    taken = {case.pk, *held_by_others(project, user)}
    scored = []
    for other in near.values_list(*FIELDS, named=True):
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


def neighbours_of(case: Case, code_id: int | None = None) -> list[int]:
    """Ids of the open cases near it in the alphabet, and of some predicted to have its code or this one."""
    cases = Case.objects.filter(project=case.project_id, rows__gt=0)
    sort_name, code_id = case.sort_name, code_id or case.code_id or -1
    parts = [
        cases.filter(state=Case.State.REVIEW, code=code_id).order_by("-priority", "pk")[:NEIGHBOURS],
        cases.filter(sort_name__gte=sort_name).order_by("sort_name", "pk")[:IN_SIGHT],
        cases.filter(sort_name__lt=sort_name).order_by("-sort_name", "-pk")[:IN_SIGHT],
    ]
    states = (part.values_list("pk", "state") for part in parts)
    return [pk for part in states for pk in [pk for pk, state in part if state in OPEN][: 2 * NEIGHBOURS]]
