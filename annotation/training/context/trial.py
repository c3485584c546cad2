"""Trying all of a project's columns on its labels, to say which help and by how much."""

from typing import Any

from annotation.accounts.models import User
from annotation.dictionaries.snapshots import snapshots
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.records import training_records
from annotation.projects.models import Project, Role
from annotation.training.versions.store import active_version
from classifier.messages import InputError, gettext_noop


def request_trial(project: Project, *, by: User) -> Job:
    project.require_rubricator()
    return enqueue(try_columns, by=by, project_id=project.pk, unique_key=f"{try_columns.name}:{project.pk}")


def last_trial(project: Project) -> Job | None:
    return Job.objects.of(try_columns).filter(project_id=project.pk).order_by("-id").first()


def findings_of(project: Project) -> list[dict[str, Any]]:
    """What the model in use, and before it the last trial, have found out. A later one overrules."""
    trial = (
        Job.objects.of(try_columns).filter(project_id=project.pk, state=Job.State.DONE).order_by("id").last()
    )
    version = active_version(project)
    reports = [(trial.created_at, trial.result or {})] if trial else []
    reports += [(version.labels_at, version.report.get("context", {}))] if version else []
    return [
        found
        for _, report in sorted(reports, key=lambda pair: pair[0])
        for found in report.get("columns", [])
    ]


@job_kind("try-columns", role=Role.MANAGER, lane="long", title=gettext_noop("Trying the columns"))
def try_columns(run: Run) -> dict[str, Any] | None:
    from classifier.trainer import train

    project = (
        Project.objects.filter(pk=run.job.project_id or 0, deleted=False).select_related("rubricator").first()
    )
    if project is None:
        return None
    examples = training_records(project)
    if not any(example.context for example in examples):
        raise InputError(
            gettext_noop(
                "No labelled row has other columns yet. Add examples that do, or decide some names first."
            )
        )
    model = train(
        examples,
        project.tree().hierarchy,
        method=project.method,
        language=project.language or None,
        dictionaries=snapshots(project.dictionaries.order_by("id")),
        progress=run.progress,
    )
    return model.report["context"]
