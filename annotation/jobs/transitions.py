"""How a job moves between states. Each function takes a row that the caller has locked."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import announce
from annotation.jobs.run import FanOut
from annotation.messages import store_message
from classifier.messages import Message

logger = logging.getLogger(__name__)
MAX_ATTEMPTS = 3
CLEAN_UP = "(clean up)"  # in place of a handler's name, while the job's on_stop is due


@contextmanager
def locked(jobs: JobQuerySet) -> Iterator[Job | None]:
    with transaction.atomic():
        yield jobs.select_for_update().first()


def end(job: Job, state: str, result: dict[str, Any] | None = None) -> None:
    job.state, job.result, job.finished_at = state, result, timezone.now()
    job.lock = job.token = None
    if state == Job.State.DONE:
        job.progress, job.stopping = 1, ""
    job.save()
    seconds = (job.finished_at - (job.started_at or job.finished_at)).total_seconds()
    logger.log(logging.DEBUG if job.parent_id else logging.INFO, "%s %s after %.1f s", job, state, seconds)


def requeue(job: Job) -> None:
    job.state, job.token = Job.State.QUEUED, None
    job.save()
    announce(job)


def mark_stopping(job: Job, failure: dict[str, Any] | None) -> None:
    """Bind the job for `failed`, or with no failure for `cancelled`. The first reason stands."""
    if not job.stopping:
        job.stopping = Job.State.FAILED if failure else Job.State.CANCELLED
        job.failure = failure


def wind_up(job: Job) -> None:
    """End a stopping job that nothing is working on, by way of its on_stop if it has one."""
    if job.on_stop and job.handler != CLEAN_UP:
        job.handler, job.attempts = CLEAN_UP, 0
        job.lane = "medium" if job.large and job.started_at else "quick"
        if not job.started_at:
            job.lock = None  # a new request must not reuse this job
        requeue(job)
    else:
        end(job, job.stopping)


def fail(job: Job, reason: Message) -> None:
    mark_stopping(job, store_message(reason))
    wind_up(job)


def interrupt(job: Job, reason: Message) -> None:
    """The attempt was cut short through no fault of the job's: try again, a few times."""
    if job.attempts >= MAX_ATTEMPTS:
        fail(job, reason)
    elif job.stopping and job.handler != CLEAN_UP:
        wind_up(job)
    else:
        logger.warning("%s was interrupted and will be resumed", job)
        requeue(job)


def stop(job: Job, failure: dict[str, Any] | None = None) -> None:
    """Stop an active job from outside. A running one is only marked; its worker does the rest."""
    if job.stopping:
        return
    mark_stopping(job, failure)
    if job.state == Job.State.QUEUED:
        wind_up(job)
        return
    job.reported_at = timezone.now()
    job.save()
    for part in job.parts.active().select_for_update():
        stop(part)


def fan_out(job: Job, plan: FanOut) -> None:
    if job.stopping:
        wind_up(job)
        return
    job.parts.all().delete()
    common = {
        "created_by_id": job.created_by_id,
        "project_id": job.project_id,
        "lane": plan.kind.lane,
        "kind": plan.kind.name,
        "handler": plan.kind.name,
    }
    parts = [Job(params=part, parent=job, **common) for part in plan.parts]
    announce(*Job.objects.bulk_create(parts))
    job.state, job.params = Job.State.WAITING, job.params | plan.params
    job.handler = plan.then.name if plan.then else ""
    job.token, job.cursor, job.attempts = None, None, 0
    job.save()


def gather(job_id: int) -> None:
    """Move a fanned-out job on if its parts allow. Locks the job itself, and may be called at any time."""
    with locked(Job.objects.filter(pk=job_id, state=Job.State.WAITING)) as job:
        if job is None:
            return
        # Asked first: a part that fails between the two questions must not pass for done.
        finished = not job.parts.active().exists()
        if broken := job.parts.filter(state__in=[Job.State.FAILED, Job.State.CANCELLED]).first():
            stop(job, broken.failure)
            finished = not job.parts.active().exists()
        if not finished:
            return
        if job.stopping:
            wind_up(job)
        elif job.handler:
            job.progress = job.share
            job.hand_to(job.handler)
            requeue(job)
        else:
            end(job, Job.State.DONE)
