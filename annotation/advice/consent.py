"""Turning a project's adviser on and off, and setting it to work."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from annotation.accounts.models import User
from annotation.advice.tasks import advise
from annotation.advisers.models import Adviser, Consent, StoredAdvice
from annotation.advisers.store import advice_rows, adviser_of, consent_of, require_adviser
from annotation.jobs.control import cancel_all
from annotation.jobs.models import Job, JobQuerySet
from annotation.labels.models import OPEN
from annotation.projects.models import Project
from annotation.training.tasks import classify, request

MOST_TOKENS = 10**12


def advice_jobs(project: Project) -> JobQuerySet:
    return Job.objects.shown().of(advise).filter(project_id=project.pk).order_by("-id")


@transaction.atomic
def turn_on(project: Project, adviser: Adviser, cap: int, *, by: User) -> Job:
    """`cap` is the most tokens that the project may have spent, those spent so far included."""
    project.require_rubricator()
    given = {"adviser": adviser, "cap": cap, "author": by, "given_at": timezone.now()}
    if adviser_of(project) != adviser:
        turn_off(project, by=by)
        given["switched_at"] = timezone.now()
    Consent.objects.update_or_create(project=project, defaults=given)
    return seek_advice(project, by=by)


@transaction.atomic
def turn_off(project: Project, *, by: User) -> None:
    """Its advice stops counting, but is kept in case it is turned on again."""
    cancel_all(advice_jobs(project))
    consent = Consent.objects.filter(project=project, adviser__isnull=False)
    was_on = consent.update(adviser=None, exam=None, revision=F("revision") + 1, switched_at=timezone.now())
    if was_on and not project.archived:
        request(classify, project, by)


@transaction.atomic
def seek_advice(project: Project, *, by: User) -> Job:
    """On the doubtful names that have none. Those whose replies could not be used get another try."""
    advice_rows(project, require_adviser(project)).filter(state=StoredAdvice.State.UNUSABLE).delete()
    return request(advise, project, by)


@transaction.atomic
def retake_exam(project: Project, *, by: User) -> Job:
    """Stored replies are never asked for again, so those that failed the exam are forgotten first."""
    rows, consent = advice_rows(project, require_adviser(project)), consent_of(project)
    if consent and consent.exam and not consent.exam["passed"]:
        marked = rows.exclude(case__state__in=OPEN) if consent.exam["on_labels"] else rows.filter(case=None)
        marked.delete()
        Consent.objects.filter(pk=consent.pk).update(exam=None, revision=F("revision") + 1)
    return seek_advice(project, by=by)
