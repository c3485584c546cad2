"""Asking for this app's jobs. A project has at most one of each kind running, and one waiting."""

from annotation.accounts.models import User
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.projects.models import Project

TRAIN, CLASSIFY, SPREAD = "train", "classify", "spread-corrections"


def request_training(project: Project, by: User | None = None) -> Job:
    return _request(TRAIN, project, by)


def request_classification(project: Project, by: User | None = None) -> Job:
    return _request(CLASSIFY, project, by)


def request_spreading(project: Project) -> Job:
    return _request(SPREAD, project, None)


def jobs_under_way(project: Project) -> JobQuerySet:
    """Until these end, the project's predictions may change."""
    return Job.objects.shown().active().filter(project_id=project.pk, kind__in=[TRAIN, CLASSIFY])


def last_setback(project: Project) -> Job | None:
    """A training or classification that failed or was cancelled, unless another has followed it."""
    jobs = Job.objects.shown().filter(project_id=project.pk).order_by("-id")
    latest = filter(None, (jobs.filter(kind=kind).first() for kind in (TRAIN, CLASSIFY)))
    return next((job for job in latest if job.state in (Job.State.FAILED, Job.State.CANCELLED)), None)


def _request(kind: str, project: Project, by: User | None) -> Job:
    return enqueue(KINDS[kind], by=by, project_id=project.pk, unique_key=f"{kind}:{project.pk}")
