"""The jobs that bring files in and keep a project in step with them."""

from collections.abc import Callable
from typing import Any

from annotation.corpora.models import Upload
from annotation.imports import facets
from annotation.imports.files import preview
from annotation.imports.models import Import
from annotation.imports.rows import import_job, recount
from annotation.imports.rubricators import code_changes, editions, first_rubricator
from annotation.imports.unlisted.corrections import REMAP, remap
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job
from annotation.jobs.run import Run
from annotation.projects.models import Project
from classifier.messages import gettext_noop

State = Upload.State
Result = dict[str, Any] | None
Work = Callable[[Run], Result]


def intake_of(job: Job) -> Import | None:
    """None if the file has been discarded or given to a later job, or its project deleted."""
    intakes = Import.objects.filter(job=job, project__deleted=False)
    return intakes.select_related("upload__corpus", "project__rubricator").first()


def on_upload(work: Callable[[Run, Import], Result], state: str) -> Work:
    def handle(run: Run) -> Result:
        intake = intake_of(run.job)
        if intake is None or intake.upload.state == State.IMPORTED:
            return None
        # "Try again" finds the upload as the failure left it.
        if intake.upload.state != state:
            with run.step():
                Upload.objects.filter(pk=intake.pk).update(state=state)
        return work(run, intake)

    return handle


def on_project(work: Callable[[Run, Project], Result]) -> Work:
    def handle(run: Run) -> Result:
        projects = Project.objects.filter(pk=run.job.project_id or 0, deleted=False)
        project = projects.select_related("rubricator").first()
        return work(run, project) if project else None

    return handle


def stop_reading(job: Job) -> None:
    """Back to the last preview, if there was one."""
    if (intake := intake_of(job)) and intake.upload.state != State.IMPORTED:
        Upload.objects.filter(pk=intake.pk).update(state=State.DRAFT if intake.preview else State.FAILED)


def stop_importing(job: Job) -> None:
    if (intake := intake_of(job)) and intake.upload.state == State.IMPORTING:
        import_job.undo_import(intake)


def reconcile(run: Run, project: Project) -> None:
    recount.reconcile(run, project)
    with run.step():
        recount.refresh_models(run, project)


for kind, title, work, state, on_stop in (
    ("preview", gettext_noop("Reading the file"), preview.preview_in_job, State.READING, stop_reading),
    ("import", gettext_noop("Importing the file"), import_job.import_rows, State.IMPORTING, stop_importing),
    (
        "import-rubricator",
        gettext_noop("Reading the rubricator"),
        first_rubricator.import_rubricator,
        State.IMPORTING,
        stop_reading,
    ),
    (
        "import-key",
        gettext_noop("Reading the transition key"),
        editions.import_key,
        State.IMPORTING,
        stop_reading,
    ),
):
    job_kind(kind, title=title, on_stop=on_stop)(on_upload(work, state))

job_kind("reconcile", title=gettext_noop("Recounting rows and labels"))(on_project(reconcile))
job_kind(REMAP, title=gettext_noop("Changing a code's mapping"))(on_project(remap))
job_kind("facet", title=gettext_noop("Taking over the names"))(on_project(facets.open_facet))
job_kind("follow-edits", title=gettext_noop("Applying the rubricator's changes"))(
    on_project(code_changes.follow_edits)
)
job_kind("edition", title=gettext_noop("Moving to the new edition"))(on_project(code_changes.move_to_edition))
