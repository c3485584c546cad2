"""When a project's codes are fit to be handed out."""

from django.db.models import Exists, OuterRef

from annotation.jobs.control import retry
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job, JobQuerySet
from annotation.projects.models import Project
from annotation.training.tasks import apply_decisions, jobs_under_way
from annotation.training.versions.inputs import model_is_current
from annotation.training.versions.schedule import bring_up_to_date
from classifier.messages import InputError, gettext_noop


def changes_under_way(export_job: Job) -> JobQuerySet:
    """A file that is written before these end would be half changed, or out of date at once."""
    readers = [kind.name for kind in KINDS.values() if kind.waits_for is changes_under_way]
    active, project = Job.objects.active().exclude(kind__in=readers), Project(pk=export_job.project_id)
    changes = active.filter(subject=export_job.subject, subject__gt="")
    return changes | active.of(apply_decisions).filter(project_id=project.pk) | jobs_under_way(project)


def stopped_changes(project: Project) -> JobQuerySet:
    """The failed or cancelled jobs that must finish before the codes are whole."""
    later = Job.objects.filter(unique_key=OuterRef("unique_key"), unique_key__gt="", pk__gt=OuterRef("pk"))
    stopped = Job.objects.filter(
        subject=project.corpus.subject, state__in=[Job.State.FAILED, Job.State.CANCELLED]
    )
    return stopped.filter(~Exists(later), params__must_finish=True)


def catch_up(project: Project) -> bool:
    """Ask again for what a failure or a cancel has left undone, and say whether there was any."""
    if project.archived:
        return False
    unfinished = [retry(job) for job in stopped_changes(project)]
    return bool(unfinished or (not model_is_current(project) and bring_up_to_date(project)))


def check_caught_up(project: Project) -> None:
    if catch_up(project):
        raise InputError(
            gettext_noop("A job that changes the codes had stopped, and has been started again. Try again.")
        )
