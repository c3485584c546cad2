"""Declaring and queueing this app's two sorts of job: on one upload, and on a whole project."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from annotation.corpora.models import Upload
from annotation.imports import states
from annotation.imports.models import Import
from annotation.jobs.kinds import MANY_ROWS, JobKind, job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.projects.models import Project

UploadWork = Callable[[Run, Import], Any]
ProjectWork = Callable[[Run, Project], Any]
# About `MANY_ROWS` short rows in a workbook. A file's rows are not known before it is read.
LARGE_BYTES = 2**20
# A file this small is read in less time than a job takes to start and be noticed.
READ_AT_ONCE_BYTES = 2**19


def leave_unread(import_: Import) -> None:
    states.move(import_.upload, states.BACK_TO_PREVIEW if import_.preview else states.FAIL)


def upload_job(
    name: str,
    title: str,
    start: states.Transition = states.IMPORT,
    undo: Callable[[Import], None] = leave_unread,
    **traits: Any,
) -> Callable[[UploadWork], JobKind]:
    """`undo` follows a failure or a cancel. The job does nothing once its file is gone or another job's."""

    def unfinished(job: Job) -> Import | None:
        imports = Import.objects.filter(job=job, project__deleted=False).exclude(
            upload__state__in=Upload.IN_FORCE
        )
        return imports.select_related("upload__corpus", "project__rubricator").first()

    def on_stop(job: Job) -> None:
        if (import_ := unfinished(job)) and import_.upload.state in (start.target, states.State.STORED):
            undo(import_)

    def declare(work: UploadWork) -> JobKind:
        def handle(run: Run) -> Any:
            if (import_ := unfinished(run.job)) is None:
                return None
            # "Try again" finds the upload as `undo` left it.
            for transition in (states.TRY_AGAIN, start, states.RESUME):
                if import_.upload.state in transition.sources:
                    with run.step():
                        states.move(import_.upload, transition)
            return work(run, import_)

        return job_kind(name, title=title, on_stop=on_stop, **{"if_large": "medium"} | traits)(handle)

    return declare


@transaction.atomic
def start_job(import_: Import, kind: JobKind, start: states.Transition, **params: Any) -> Job:
    states.move(import_.upload, start)
    large = import_.upload.size > LARGE_BYTES
    import_.job = enqueue(kind, project_id=import_.project_id, large=large, upload=import_.pk, **params)
    import_.save(update_fields=["job"])
    return import_.job


def project_job(name: str, title: str, **traits: Any) -> Callable[[ProjectWork], JobKind]:
    """The job leaves an archived or deleted project alone."""

    def declare(work: ProjectWork) -> JobKind:
        def handle(run: Run) -> Any:
            projects = Project.objects.filter(pk=run.job.project_id or 0, archived=False)
            project = projects.select_related("rubricator").first()
            return work(run, project) if project else None

        return job_kind(name, title=title, **traits)(handle)

    return declare


def enqueue_change(kind: JobKind, project: Project, shown_on: Upload | None = None, **options: Any) -> Job:
    """With `must_finish=True`, no download is written until the job has, even if it is cancelled."""
    large = project.corpus.count_rows() > MANY_ROWS
    job = enqueue(kind, project_id=project.pk, subject=project.corpus.subject, large=large, **options)
    Import.objects.filter(upload=shown_on).update(job=job)
    return job
