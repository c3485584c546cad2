"""When to train and when to classify."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.accounts.models import User
from annotation.jobs.models import Job
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows
from annotation.training.models import ChangedCase, ModelVersion
from annotation.training.predictions.stale_cases import stale_cases
from annotation.training.recent import decided_since
from annotation.training.tasks import apply_decisions, classify, request, train
from annotation.training.versions.inputs import is_tainted, needs_training
from annotation.training.versions.store import active_version, latest_version, make_active
from classifier.messages import InputError, gettext_noop

RETRAINING_SHARE = 0.025
FEWEST_DECISIONS, MOST_DECISIONS = 10, 500
PAUSE_AFTER_SETBACK = timedelta(minutes=30)
"""Or each decision would start again a training that has just failed, or that somebody cancelled."""


def bring_up_to_date(project: Project, by: User | None = None) -> Job | None:
    """Queue a training if anything that it depends on changed, and the coding of what lacks a prediction."""
    project = Project.objects.get(pk=project.pk)
    if project.rubricator_id is None or project.archived:
        return None
    if ChangedCase.objects.filter(project=project).exists():
        request(apply_decisions, project)
    if not needs_training(project):
        return request(classify, project, by)
    return request(train, project, by)


def activate_model(version: ModelVersion, *, by: User | None) -> None:
    """Put a version to use, and have it code all that no person has decided."""
    if not version.usable:
        raise InputError(
            gettext_noop(
                "Version %(number)s cannot be used: its file is gone, or it is for another rubricator."
            ),
            number=version.number,
        )
    if is_tainted(version):
        raise InputError(
            gettext_noop(
                "Version %(number)s cannot be used: it learned from labels that have been taken back."
            ),
            number=version.number,
        )
    with transaction.atomic():
        # Or the next training would return to the method that was given up.
        Project.objects.filter(pk=version.project_id).update(
            method=version.method, language=version.inputs["language"]
        )
        make_active(version)
        request(classify, version.project, by)


def note_changes(project: Project, case_ids: Iterable[int], **signal: Any) -> None:
    """Hears of people's decisions. It runs in their request, so it only asks for jobs."""
    with transaction.atomic():
        insert_rows(ChangedCase, ["project_id", "case_id"], [(project.pk, case_id) for case_id in case_ids])
        request(apply_decisions, project)
    version = active_version(project)
    if (version and is_tainted(version)) or _retraining_is_due(project):
        request(train, project)


def last_setback(project: Project) -> Job | None:
    """A training or classification that failed or was cancelled, for as long as its work is wanted."""
    jobs = Job.objects.shown().filter(project_id=project.pk).order_by("-id")
    for kind, is_wanted in ((train, needs_training), (classify, _needs_classification)):
        job = jobs.of(kind).first()
        if job and job.state in (Job.State.FAILED, Job.State.CANCELLED) and is_wanted(project):
            return job
    return None


def decisions_for_retraining(project: Project) -> int:
    cases = project.cases.all()[: round(MOST_DECISIONS / RETRAINING_SHARE)].count()
    return max(round(cases * RETRAINING_SHARE), FEWEST_DECISIONS)


def decisions_since_training(project: Project, most: int | None = None) -> int:
    latest = latest_version(project)
    return len(decided_since(project, latest.labels_at if latest else project.created_at, most))


def _retraining_is_due(project: Project) -> bool:
    decided = decisions_since_training(project, 10 * MOST_DECISIONS) if project.auto_retrain else 0
    if decided < FEWEST_DECISIONS or decided < decisions_for_retraining(project):
        return False
    last = Job.objects.of(train).filter(project_id=project.pk).order_by("-id").first()
    if last is None or last.state == Job.State.DONE:
        return True
    return last.finished_at is not None and timezone.now() - last.finished_at > PAUSE_AFTER_SETBACK


def _needs_classification(project: Project) -> bool:
    version = active_version(project)
    return version is None or version.precision != project.precision or stale_cases(project, version).exists()
