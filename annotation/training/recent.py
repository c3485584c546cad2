"""The decisions that a version has not been trained on."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from annotation.labels.models import Action, Case, Label, LabelQuerySet
from annotation.projects.models import Project

MOST_NAMES = 500


def decided_since(project: Project, time: datetime, most: int | None = None) -> list[tuple[int, int]]:
    """The id and revision of each case that people have labelled since then, newest first."""
    labels = _decisions(time).filter(action__project=project).order_by("-action_id")
    # Not a join, for which PostgreSQL would read every case.
    revision = Subquery(Case.objects.filter(pk=OuterRef("case_id")).values("revision"))
    return list(dict.fromkeys(labels.values_list("case_id", revision)[:most]))


def names_given(project_id: int, code_ids: list[int], time: datetime) -> QuerySet[Case, Any]:
    """The latest names that people have given these codes since then, each with the code that it has now."""
    labels = _decisions(time).in_project(project_id).filter(code__among=code_ids)
    if len(code_ids) > 1:
        # Starting from a report's many codes would read most of the project's labels for each batch.
        actions = Action.objects.filter(project=project_id, created_at__gt=time)
        labels = labels.filter(action_id__among=list(actions.values_list("pk", flat=True)))
    case_ids = labels.order_by("-created_at").values_list("case_id")[:MOST_NAMES]
    # A name that waits for its second blind answer would give the first one away.
    return Case.objects.filter(pk__in=case_ids, first_coder=None).values_list("text__name", "code_id")


def answered_among(case_ids: Collection[int], time: datetime) -> set[int]:
    """Those that have had a say about similar names since then, even if it has been undone."""
    return set(_answers(time).filter(case_id__among=case_ids).values_list("case_id", flat=True))


def _decisions(time: datetime) -> LabelQuerySet:
    return _answers(time).exclude(action__undone_by__isnull=False)


def _answers(time: datetime) -> LabelQuerySet:
    labels = Label.objects.filter(action__created_at__gt=time)
    return labels.exclude(source__in=[Label.Source.FILE, Label.Source.BULK_ACCEPT])
