"""Taking an imported file out of its project."""

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.imports import states
from annotation.imports.files.uploads import WITH_ROWS
from annotation.imports.job_kinds import enqueue_change, project_job
from annotation.imports.models import Import
from annotation.imports.rows.recount import recount, request_recount
from annotation.jobs.models import Job
from annotation.jobs.run import Run
from annotation.labels.file_labels import restore_upload_labels
from annotation.ledgers.signed_rows import check_not_signed
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop

State = Upload.State


def may_withdraw(project: Project, upload: Upload) -> bool:
    """Its own files, and shared names whose project has been deleted."""
    return not Import.objects.filter(upload=upload, project__deleted=False).exclude(project=project).exists()


@transaction.atomic
def withdraw(project: Project, upload: Upload, *, by: User) -> Job:
    """Take a file's rows and labels out. People's decisions stay, and rows that it had replaced come back."""
    if upload.corpus_id != project.corpus_id or not may_withdraw(project, upload):
        raise InputError(gettext_noop("Only the project that imported a file can withdraw it."))
    if upload.purpose not in WITH_ROWS:
        raise InputError(states.WITHDRAW.refusal)
    states.move(upload, states.WITHDRAW)
    check_not_signed(upload)
    Import.objects.filter(upload=upload).exclude(project=project).delete()
    Import.objects.get_or_create(upload=upload, project=project)
    return enqueue_change(take_out, project, upload, by=by, upload=upload.pk)


def put_back(job: Job) -> None:
    """A withdrawal that is cancelled, or fails, leaves the file as it was."""
    import_ = Import.objects.filter(job=job, project__deleted=False, upload__state=State.WITHDRAWN).first()
    if import_:
        restore_upload_labels(import_.project, import_.upload, job.created_at)
        with transaction.atomic():
            states.move(import_.upload, states.BRING_BACK)
            request_recount(import_.project, by=job.created_by)


@project_job("withdraw", gettext_noop("Withdrawing the file"), on_stop=put_back, if_large="medium")
def take_out(run: Run, project: Project) -> None:
    # "Try again" finds the file put back.
    for upload in Upload.objects.filter(import__job=run.job, state__in=Upload.IN_FORCE):
        with run.step():
            states.move(upload, states.WITHDRAW)
            check_not_signed(upload)
    recount.work(run)
