"""What keeps the job table moving when workers die. Any number of processes may do it at once."""

from django.utils import timezone

from annotation.jobs.failures import WORKER_LOST
from annotation.jobs.kinds import KINDS
from annotation.jobs.leases import expired
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.transitions import gather, interrupt, locked, requeue
from classifier.messages import Message


def take_back(jobs: JobQuerySet, reason: Message = WORKER_LOST) -> None:
    """Resume, or after three tries fail, running jobs whose worker is gone."""
    for job_id in jobs.values_list("pk", flat=True):
        with locked(jobs.filter(pk=job_id)) as job:
            if job:
                interrupt(job, reason)


def hand_back(jobs: JobQuerySet) -> None:
    """An orderly shutdown is not held against a job."""
    for job_id in jobs.values_list("pk", flat=True):
        with locked(jobs.filter(pk=job_id)) as job:
            if job:
                job.attempts -= 1
                requeue(job)


def recover() -> None:
    take_back(expired())
    for job_id in Job.objects.filter(state=Job.State.WAITING).values_list("pk", flat=True):
        gather(job_id)


def start_periodic_jobs() -> None:
    for kind in KINDS.values():
        if kind.every and not Job.objects.of(kind).filter(created_at__gt=timezone.now() - kind.every):
            enqueue(kind, unique_key=kind.name)
