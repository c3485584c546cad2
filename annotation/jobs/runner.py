"""Running one job: the same code under both brokers."""

import logging
import os
import time
from collections.abc import Callable
from functools import partial

from django.db import InterfaceError, OperationalError, connection
from django.utils import translation

from annotation.jobs import transitions
from annotation.jobs.failures import DATABASE_AWAY, UNEXPECTED, explain
from annotation.jobs.kinds import KINDS, JobKind
from annotation.jobs.leases import claim, due_jobs, held_by
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import FanOut, Run, Stopped
from classifier.messages import InputError

logger = logging.getLogger(__name__)
Outcome = Callable[[Job], None]


def run_job(job_id: int, worker: str, lane: str | None = None, *, raise_bugs: bool = False) -> None:
    try:
        job = claim(job_id, worker, lane)
    except (OperationalError, InterfaceError):
        # The claim may have been committed without our hearing of it.
        persist(lambda: held_by([worker]).update(state=Job.State.QUEUED, token=None))
        return
    if job is None:
        return
    outcome = attempt(job, raise_bugs)
    try:
        persist(lambda: record(job, outcome))
    except Exception:  # such as a result that is not JSON
        if raise_bugs:
            raise
        logger.exception("The outcome of %s could not be recorded", job)
        persist(lambda: record(job, partial(transitions.fail, reason=UNEXPECTED)))


def run_due_jobs(worker: str, *, raise_bugs: bool = False) -> list[Job]:
    """Empty the queue in this process, and return the jobs that were run."""
    seen = set()
    while job := due_jobs().first():
        seen.add(job.pk)
        run_job(job.pk, worker, raise_bugs=raise_bugs)
    return list(Job.objects.shown().filter(pk__in=seen))


def run_now(kind: JobKind) -> Job:
    """Run a periodic job in this process, unless a worker is at it already."""
    job = enqueue(kind, unique_key=kind.name)
    run_job(job.pk, f"command-{os.getpid()}")
    job.refresh_from_db()
    return job


def attempt(job: Job, raise_bugs: bool) -> Outcome:
    """Call the handler, and say what is to become of the job."""
    try:
        # Whatever a handler writes for people, such as a sheet's headings, is for the one who asked.
        with translation.override((job.created_by and job.created_by.language) or None):
            if job.handler == transitions.CLEAN_UP:
                if job.on_stop:
                    job.on_stop(job)
                return transitions.wind_up
            if job.stopping:
                raise Stopped
            result = KINDS[job.handler].work(Run(job))
    except Stopped:
        return transitions.wind_up
    except Exception as error:
        reason = explain(error)
        if raise_bugs and reason == UNEXPECTED:
            raise
        if not isinstance(error, InputError):
            logger.exception("Attempt %d at %s failed", job.attempts, job)
        return partial(transitions.interrupt if reason == DATABASE_AWAY else transitions.fail, reason=reason)
    if isinstance(result, FanOut):
        return partial(transitions.fan_out, plan=result)
    return partial(transitions.end, state=Job.State.DONE, result=result)


def record(job: Job, outcome: Outcome) -> None:
    with transitions.locked(Job.objects.held(job)) as current:
        if current:
            outcome(current)
    transitions.gather(job.parent_id or job.pk)


def persist(write: Callable[[], object]) -> None:
    """Wait for the database to come back: a worker has nothing else to do without it."""
    while True:
        try:
            write()
        except (OperationalError, InterfaceError):
            logger.warning("The database cannot be written to; trying again")
            connection.close()
            time.sleep(1)
        else:
            return
