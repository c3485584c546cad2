"""Putting jobs in the table, and telling workers about them."""

import logging
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import IntegrityError, transaction

from annotation.jobs.kinds import JobKind
from annotation.jobs.models import Job

if TYPE_CHECKING:
    from django.contrib.auth.models import AbstractBaseUser, AnonymousUser

logger = logging.getLogger(__name__)
TASK_NAME = "keta.run_job"


def enqueue(
    kind: JobKind,
    /,
    *,
    by: "AbstractBaseUser | AnonymousUser | None" = None,
    project_id: int | None = None,
    unique_key: str = "",
    subject: str = "",
    large: bool = False,
    **params: Any,
) -> Job:
    """Ask for a job. One with the same `unique_key` is reused if it has not started, else awaited.

    Jobs with the same `subject` run one at a time. A `large` one goes to its kind's lane for those.
    """
    lock = f"queued:{unique_key}" if unique_key else None
    job = Job(kind=kind.name, params=params, created_by_id=by.pk if by else None, project_id=project_id)
    job.unique_key, job.lock, job.subject, job.large = unique_key, lock, subject, large
    job.hand_to(kind.name)
    with transaction.atomic():
        while True:
            if lock and (waiting := _held_back(lock)):
                if large and not waiting.large:  # its work has grown while it waited
                    waiting.large, waiting.lane = True, job.lane
                    waiting.save(update_fields=["large", "lane"])
                    announce(waiting)
                return waiting
            try:
                with transaction.atomic():
                    job.save()
            except IntegrityError:
                # Someone else has just queued it. Unlike get_or_create, allow for its having started since.
                if lock is None:
                    raise
            else:
                announce(job)
                return job


@transaction.atomic
def _held_back(lock: str) -> Job | None:
    """The queued job with this lock, which then cannot start before the caller's changes are committed."""
    waiting = Job.objects.select_for_update().filter(lock=lock).first()
    if waiting is None:
        # PostgreSQL keeps its hold on a job that started while we waited, and that job may wait for us.
        transaction.set_rollback(True)
    return waiting


def announce(*jobs: Job) -> None:
    """Tell the broker once the jobs are committed. Embedded workers watch the table instead."""
    if settings.REDIS_URL:
        transaction.on_commit(lambda: all(send(job.pk, job.lane) for job in jobs))


def send(job_id: int, lane: str) -> bool:
    """A message may be lost or doubled harmlessly: idle workers look at the table, and a claim is atomic."""
    from kombu.exceptions import OperationalError
    from redis import RedisError

    from annotation.jobs.broker import app

    try:
        app.send_task(TASK_NAME, args=[job_id], queue=lane, ignore_result=True)
    except (OperationalError, RedisError):
        logger.warning("Redis did not take the message for job %d; it will be sent again", job_id)
        return False
    return True
