"""Which cases a model codes, and which of them lack a current prediction."""

from django.db.models import Q, QuerySet

from annotation.labels.models import HAS_ROWS, LABELLED, Case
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
    return cases.filter((HAS_ROWS & ~LABELLED) | Q(state=Case.State.COLLISION))


def stale_cases(
    project: Project, version: ModelVersion, among: QuerySet[Case] | None = None
) -> QuerySet[Case]:
    """Predicted by another version or by none, or on the wrong side of a threshold that has moved."""
    threshold = threshold_in_force(project, version) or NEVER
    return open_to_prediction(project.cases.all() if among is None else among).filter(
        ~Q(prediction__model_number=version.number)
        | Q(~LABELLED, prediction__sure=True, prediction__confidence__lt=threshold)
        | Q(state=Case.State.REVIEW, prediction__sure=False, prediction__confidence__gte=threshold)
    )
