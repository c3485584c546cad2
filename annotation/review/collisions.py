"""The adjudicator's three lists, each by rows affected, and the sides of every collision in them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from annotation.labels.models import Case, Label, TwinGroup
from annotation.labels.twins import labelled_cases
from annotation.labels.verdict import NO_LABELS, verdicts_for
from annotation.projects.models import Project
from annotation.review.history import who_said
from annotation.review.rows_apart import RowsApart, rows_apart
from classifier.hierarchy import Node

LABELS, TWINS, DISPUTED = Case.Conflict.LABELS.value, "twins", Case.Conflict.DISPUTED.value
KINDS = (LABELS, TWINS, DISPUTED)
PAGE = 15
COUNTED_UP_TO = 1000
TWINS_SHOWN = 40


class Voice(NamedTuple):
    """Who gave a code, when and how often."""

    who: str
    source: str
    time: datetime
    votes: int
    case: Case


@dataclass
class CollisionSide:
    code_id: int | None
    voices: list[Voice] = field(default_factory=list)
    probability: float | None = None
    """Set if the model speaks for this code."""

    @property
    def votes(self) -> int:
        return sum(voice.votes for voice in self.voices)


class Collision(NamedTuple):
    kind: str
    subject: Case | TwinGroup
    cases: list[Case]
    sides: list[CollisionSide]
    apart: list[RowsApart]
    """A ruling leaves these rows their codes."""


def listed(project: Project, kind: str) -> QuerySet:
    subjects = (
        project.twin_groups.all() if kind == TWINS else project.cases.filter(affected__gt=0, conflict=kind)
    )
    return subjects.order_by("-affected", "-pk")


def counts(project: Project) -> dict[str, int]:
    """No count goes past `COUNTED_UP_TO`."""
    return {kind: listed(project, kind).order_by().values("pk")[:COUNTED_UP_TO].count() for kind in KINDS}


def collisions_of(
    project: Project, kind: str, after: tuple[int, int] | None = None, size: int = PAGE
) -> list[Collision]:
    """`after` is the `affected` and the id of the previous page's last subject."""
    subjects = listed(project, kind)
    if after:
        subjects = subjects.filter(Q(affected__lt=after[0]) | Q(pk__lt=after[1]), affected__lte=after[0])
    return describe(
        project, kind, list((subjects if kind == TWINS else subjects.select_related("text"))[:size])
    )


def describe(project: Project, kind: str, subjects: Sequence[Case | TwinGroup]) -> list[Collision]:
    members = [_twins_in(project, each) if isinstance(each, TwinGroup) else [each] for each in subjects]
    verdicts = verdicts_for(project, [case.pk for cases in members for case in cases])
    claims = [claim.id for verdict in verdicts.values() for claim in verdict.claims]
    labels = Label.objects.select_related("author", "upload").defer("upload__reading").in_bulk(claims)
    apart = rows_apart(verdicts)
    found = []
    for subject, cases in zip(subjects, members, strict=True):
        voices = defaultdict(list)
        for case in cases:
            for label in (labels[claim.id] for claim in verdicts.get(case.pk, NO_LABELS).claims):
                voice = Voice(
                    who_said(label), label.get_source_display(), label.created_at, label.votes, case
                )
                voices[case.code_id if kind == TWINS else label.code_id].append(voice)
        sides = sorted((CollisionSide(*said) for said in voices.items()), key=lambda side: -side.votes)
        if isinstance(subject, Case):
            _add_model(sides, subject)
        found.append(
            Collision(kind, subject, cases, sides, [rows for case in cases for rows in apart[case.pk]])
        )
    return found


def parting(paths: Sequence[list[Node]]) -> tuple[list[Node], dict[str, list[Node]]]:
    """What some codes' paths from the root share, and each code's own way on from there."""
    shared = 0
    while paths and all(len(path) > shared and path[shared] is paths[0][shared] for path in paths):
        shared += 1
    return paths[0][:shared] if paths else [], {path[-1].code: path[shared:] for path in paths}


def _twins_in(project: Project, group: TwinGroup) -> list[Case]:
    """The group's largest texts, with one of every code among them."""
    members = labelled_cases(project, [group.twin_key]).values_list("affected", "pk", "code_id")
    largest = sorted(members, key=lambda member: (-member[0], member[1]))
    one_a_code = {code_id: case_id for _, case_id, code_id in reversed(largest)}
    shown = {*one_a_code.values(), *(member[1] for member in largest[:TWINS_SHOWN])}
    return list(Case.objects.filter(pk__in=shown).select_related("text").order_by("-affected", "pk"))


def _add_model(sides: list[CollisionSide], case: Case) -> None:
    """The model is a side where it disputes the label, or codes the rows that a person did not change."""
    opinion = case.dispute if case.conflict == DISPUTED else None
    if case.code_id and all(side.code_id != case.code_id for side in sides):
        opinion = [case.code_id, case.confidence]
    if opinion:
        sides.append(CollisionSide(opinion[0], probability=opinion[1]))
