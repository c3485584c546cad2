"""The names that have a code, for the rubricator's browser."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from annotation.labels.models import LABELLED, Case, Label, OtherCode
from annotation.projects.models import Project

SHOWN = 30


class CodeExamples(NamedTuple):
    total: int
    cases: list[Case]


def examples_of(code_id: int, projects: Sequence[Project]) -> CodeExamples:
    """Only these projects' labels: others that share the rubricator keep theirs to themselves."""
    labelled = Label.objects.filter(code=code_id).exclude(source=Label.Source.BULK_ACCEPT).values("case")
    apart = OtherCode.objects.filter(code=code_id).values("case")
    cases = Case.objects.filter(
        (LABELLED & Q(code=code_id)) | Q(pk__in=apart), pk__in=labelled, project__in=projects
    )
    return CodeExamples(cases.count(), list(cases.select_related("text").order_by("-affected", "id")[:SHOWN]))
