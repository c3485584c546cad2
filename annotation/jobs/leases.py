"""Which worker holds which job, and for how long."""

import uuid
from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Expression, F, Q
from django.db.models.functions import Now
from django.utils import timezone

from annotation.jobs.kinds import KINDS
from annotation.jobs.models import HOLDS_SUBJECT, Job, JobQuerySet


def new_lease() -> Expression:
    """By the database's clock, since workers' clocks may disagree."""
    return Now() + timedelta(seconds=settings.JOB_LEASE_SECONDS)


def due_jobs() -> JobQuerySet:
    """Queued jobs that need not wait for another with their key or subject, or one that their kind names."""
    busy_keys = Job.objects.active().filter(lock__startswith="running:").values("unique_key")
    queued = Job.objects.filter(state=Job.State.QUEUED)
    busy_subjects = Job.objects.active().filter(HOLDS_SUBJECT).values("subject")
    sharing = queued.of(*(kind for kind in KINDS.values() if kind.runs_beside))
    joining = [
        job.pk
        for job in sharing.filter(subject__in=busy_subjects)
        if job.may_join(list(Job.objects.holding(job.subject)))
    ]
    waiting = Q(lock__isnull=False, unique_key__in=busy_keys)
    waiting |= Q(~Q(pk__in=joining), subject__in=busy_subjects)
    dependent = queued.of(*(kind for kind in KINDS.values() if kind.waits_for))
    held_up = [job.pk for job in dependent if job.awaited]
    return queued.exclude(waiting, started_at=None).exclude(pk__in=held_up)


def claim(job_id: int, worker: str, lane: str | None = None) -> Job | None:
    """Take a job, unless it is not due, has moved to another lane, or another worker was quicker."""
    try:
        with transaction.atomic():
            taken = (
                Job.objects.open_to(lane)
                .filter(pk=job_id, state=Job.State.QUEUED)
                .update(
                    state=Job.State.RUNNING,
                    token=uuid.uuid4(),
                    worker=worker,
                    attempts=F("attempts") + 1,
                    lease_until=new_lease(),
                    reported_at=timezone.now(),
                )
            )
            if not taken:
                return None
            job = Job.objects.get(pk=job_id)
            if job.awaited or not (job.started_at or _start(job)):
                transaction.set_rollback(True)
                return None
    except IntegrityError:
        return None  # its key or its subject is in use
    return job


def _start(job: Job) -> bool:
    """Take the job's key and its subject."""
    others = Job.objects.holding(job.subject).exclude(pk=job.pk)
    if (holders := list(others)) and not job.may_join(holders):
        return False
    # Locked, so that the holder cannot end and let a third job in before this one is seen.
    job.beside = bool(holders and others.filter(pk=holders[0].pk).select_for_update())
    job.started_at = timezone.now()
    job.lock = job.lock and f"running:{job.unique_key}"
    job.save(update_fields=["started_at", "beside", "lock"])
    return job.beside or not others.all().exists()


def held_by(workers: Collection[str]) -> JobQuerySet:
    return Job.objects.filter(state=Job.State.RUNNING, worker__in=workers)


def expired() -> JobQuerySet:
    return Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=Now())
