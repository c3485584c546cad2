"""The names that have a code, for the rubricator's browser."""

from collections.abc import Sequence
from typing import NamedTuple

from annotation.labels.models import Case, Label
from annotation.projects.models import Project

SHOWN = 30


class CodeExamples(NamedTuple):
    total: int
    cases: list[Case]


def examples_of(code_id: int, projects: Sequence[Project]) -> CodeExamples:
    """Only these projects' labels: others that share the rubricator keep theirs to themselves."""
    labelled = Label.objects.filter(code=code_id).exclude(source=Label.Source.BULK_ACCEPT).values("case")
    cases = Case.objects.filter(pk__in=labelled, project__in=projects, code=code_id, labelled=True)
    return CodeExamples(cases.count(), list(cases.select_related("text").order_by("-affected", "id")[:SHOWN]))
