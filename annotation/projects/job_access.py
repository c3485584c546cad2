"""Who may see a job, stop it and try it again."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404

from annotation.accounts.models import User
from annotation.jobs.control import cancel, retry
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job, JobQuerySet
from annotation.projects.access import open_project, role_in, visible_projects
from annotation.projects.models import Project, Role
from classifier.messages import InputError


def visible_jobs(user: User) -> JobQuerySet:
    """A project's jobs are its members', so whoever leaves it loses sight of the ones they started."""
    jobs = Job.objects.shown()
    if user.is_staff:
        return jobs
    return jobs.filter(
        Q(project_id__in=visible_projects(user).values("pk")) | Q(project_id=None, created_by=user)
    )


def may_control(user: User, job: Job) -> bool:
    """Whether a user who sees the job may cancel it."""
    if user.is_staff or job.created_by_id == user.pk:
        return True
    project = Project.objects.filter(pk=job.project_id or 0).first()
    return project is not None and role_in(project, user) == Role.MANAGER


def may_retry(user: User, job: Job) -> bool:
    try:
        _check_retry(job, user)
    except (PermissionDenied, Http404, InputError):
        return False
    return True


def cancel_job(job: Job, *, by: User) -> None:
    if not may_control(by, job):
        raise PermissionDenied
    cancel(job)


def retry_job(job: Job, *, by: User) -> Job:
    _check_retry(job, by)
    return retry(job)


def _check_retry(job: Job, user: User) -> None:
    """Trying again starts the work anew, so it takes all that starting it would take today."""
    kind = KINDS.get(job.kind)
    if kind is None or not may_control(user, job):
        raise PermissionDenied
    if job.project_id:
        needs = Role(kind.role or Role.MANAGER)
        open_project(user, job.project_id, needs, changing=needs > Role.VIEWER)
