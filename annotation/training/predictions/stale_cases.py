"""Which cases a model codes, and which of them lack a current prediction."""

from django.db.models import F, Q, QuerySet

from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from classifier.status import threshold_within

FEW_CASES = 10_000
"""So many are coded in a few seconds, which is not worth sharing among workers."""
NEVER = 2.0
"""A threshold that no confidence reaches."""


def threshold_in_force(project: Project, version: ModelVersion) -> float | None:
    return threshold_within(version.threshold, project.least_threshold)


def open_to_prediction(cases: QuerySet[Case]) -> QuerySet[Case]:
    """Names to code that have no label, and collisions, whose adjudicator is shown suggestions too."""
    return cases.filter(Q(labelled=False, rows__gt=0) | Q(state=Case.State.COLLISION))


def stale_cases(
    project: Project, version: ModelVersion, span: tuple[int, int] | None = None
) -> QuerySet[Case]:
    """Predicted by another version or by none, or on the wrong side of a threshold that has moved."""
    threshold = threshold_in_force(project, version) or NEVER
    # With the project in the query, SQLite would walk all its cases instead of the span.
    cases = (
        Case.objects.filter(id__range=span).alias(owner=F("project") + 0).filter(owner=project.pk)
        if span
        else project.cases.all()
    )
    return open_to_prediction(cases).filter(
        ~Q(model_number=version.number)
        | Q(labelled=False, sure=True, confidence__lt=threshold)
        | Q(state=Case.State.REVIEW, sure=False, confidence__gte=threshold)
    )
