"""What a user can do to a job."""

from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.transitions import gather, locked, requeue, stop
from classifier.messages import InputError, gettext_noop


def cancel(job: Job, *, even_if_bound: bool = False) -> None:
    """Nothing more of the job's work is committed after this. A job that has ended is left as it is."""
    with locked(Job.objects.active().filter(pk=job.pk)) as active:
        if active:
            kind = KINDS.get(active.kind)
            if kind and kind.is_bound and kind.is_bound(active) and not even_if_bound:
                raise InputError(gettext_noop("This change has been made already, so its job must finish."))
            stop(active)
    gather(job.pk)
    job.refresh_from_db()


def cancel_all(jobs: JobQuerySet) -> None:
    for job in jobs.active():
        cancel(job)


def retry(job: Job) -> Job:
    """Queue a failed or cancelled job again. Returns it, or a like job that is queued already."""
    with locked(Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])) as ended:
        if ended is None or ended.kind not in KINDS:
            raise InputError(gettext_noop("Only a job that failed or was cancelled can be tried again."))
        if ended.unique_key:
            ended.lock = f"queued:{ended.unique_key}"
            if queued := Job.objects.filter(lock=ended.lock).first():
                return queued
        if ended.handler != ended.kind:  # it has cleaned up or fanned out, so its cursor means nothing now
            ended.cursor, ended.progress, ended.stage = None, 0, ""
        ended.hand_to(ended.kind)
        ended.stopping, ended.attempts = "", 0
        ended.failure = ended.started_at = ended.finished_at = None
        requeue(ended)
    job.refresh_from_db()
    return job
