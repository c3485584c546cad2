"""When to train and when to classify."""

from datetime import timedelta

from django.utils import timezone

from annotation.accounts.models import User
from annotation.jobs.models import Job
from annotation.projects.models import Project
from annotation.training.job_requests import (
    TRAIN,
    jobs_under_way,
    last_setback,
    request_classification,
    request_training,
)
from annotation.training.predictions.stale_cases import FEW_CASES, stale_cases
from annotation.training.recent import decided_since
from annotation.training.versions.inputs import inputs_of
from annotation.training.versions.store import active_version, latest_version

RETRAINING_SHARE = 0.025
FEWEST_DECISIONS, MOST_DECISIONS = 10, 500
PAUSE_AFTER_SETBACK = timedelta(minutes=30)
"""Or each decision would start again a training that has just failed, or that somebody cancelled."""


def bring_up_to_date(project: Project, by: User | None = None) -> Job | None:
    """Queue a training if anything that it depends on changed, and the coding of what lacks a prediction."""
    project = Project.objects.get(pk=project.pk)
    if project.rubricator_id is None or project.archived:
        return None
    if not needs_training(project):
        return request_classification(project, by)
    version = active_version(project)
    # A small upload need not wait for the training: the model in use codes it meanwhile.
    if version and 0 < stale_cases(project, version)[: FEW_CASES + 1].count() <= FEW_CASES:
        request_classification(project, by)
    return request_training(project, by)


def needs_training(project: Project) -> bool:
    # Judged by the latest version, so that restoring an earlier one lasts until there is something new.
    latest = latest_version(project)
    return latest is None or active_version(project) is None or latest.inputs != inputs_of(project)


def decisions_for_retraining(project: Project) -> int:
    return min(max(round(project.cases.count() * RETRAINING_SHARE), FEWEST_DECISIONS), MOST_DECISIONS)


def decisions_since_training(project: Project) -> int:
    latest = latest_version(project)
    return len(decided_since(project, latest.labels_at if latest else project.created_at))


def retrain_if_due(project: Project) -> None:
    if not project.auto_retrain or jobs_under_way(project).filter(kind=TRAIN).exists():
        return
    setback = last_setback(project)
    if setback and setback.kind == TRAIN and _is_fresh(setback):
        return
    decided = decisions_since_training(project)
    if decided >= FEWEST_DECISIONS and decided >= decisions_for_retraining(project):
        request_training(project)


def _is_fresh(setback: Job) -> bool:
    return setback.finished_at is not None and timezone.now() - setback.finished_at < PAUSE_AFTER_SETBACK
