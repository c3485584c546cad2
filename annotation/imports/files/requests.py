"""Handing work to the jobs of `tasks`."""

from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.imports.models import Import, RememberedChoices
from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.projects.models import Project
from annotation.rubricators.models import Rubricator
from classifier.messages import InputError, gettext_noop

State = Upload.State
# About 100,000 short rows in a workbook. A file's rows are not known before it is read.
LARGE_BYTES = 4 * 2**20


def start_import(upload: Upload, *, trusted: bool | None = None, by: User) -> Job:
    """Import a file as its preview shows it.

    If names come with codes, `trusted` says whether those are labels or only to be compared with Keta's.
    """
    intake = Import.objects.select_related("upload").get(upload=upload)
    layouts = [layout for layout in layouts_of(intake.upload) if layout.include]
    if intake.upload.state == State.DRAFT and not layouts:
        raise InputError(gettext_noop("Choose at least one sheet to import."))
    for layout in layouts:
        for question in layout.questions:
            raise InputError(question.message.template, **question.message.values)
    has_codes = any(layout.code_column for layout in layouts)
    if upload.purpose == Upload.Purpose.EXAMPLES:
        if not has_codes:
            raise InputError(gettext_noop("Examples need a column of codes. Choose it in the preview."))
        trusted = True
    if has_codes and trusted is None:
        raise InputError(
            gettext_noop("Say whether the file's codes are trusted or only to be compared with Keta's.")
        )
    intake.trusted = bool(has_codes and trusted)
    intake.upload.returned = any(layout.keta_columns for layout in layouts)
    with transaction.atomic():
        subject, large = _subject_of(intake.project), intake.upload.size > LARGE_BYTES
        job = start_job(intake, "import", State.IMPORTING, by=by, subject=subject, large=large)
        intake.save(update_fields=["trusted"])
        intake.upload.save(update_fields=["returned"])
        remember_choices(intake, by)
    upload.state = State.IMPORTING
    return job


def start_job(intake: Import, kind: str, state: str, *, by: User, **params: Any) -> Job:
    with transaction.atomic():
        # A second click, or a second manager, finds it taken.
        if not Upload.objects.filter(pk=intake.pk, state=State.DRAFT).update(state=state):
            raise past_preview()
        intake.upload.state = state
        intake.job = enqueue(KINDS[kind], by=by, project_id=intake.project_id, upload=intake.pk, **params)
        intake.save(update_fields=["job"])
    return intake.job


def request_reconciling(intake: Import, *, by: User | None, shown: bool = True) -> Job:
    """Have the project's rows and labels follow a withdrawal or a mapped code."""
    job = enqueue_change("reconcile", intake.project, by=by, unique_key=f"reconcile:{intake.project_id}")
    if shown:
        Import.objects.filter(pk=intake.pk).update(job=job)
    return job


def request_following(rubricator: Rubricator, by: User, **signal: Any) -> None:
    """Have every project that uses a rubricator follow an edit of it."""
    for project in rubricator.projects.all():
        enqueue_change("follow-edits", project, by=by, unique_key=f"follow-edits:{project.pk}")


def enqueue_change(kind: str, project: Project, **options: Any) -> Job:
    return enqueue(KINDS[kind], project_id=project.pk, subject=_subject_of(project), **options)


def _subject_of(project: Project) -> str:
    """A job that changes a corpus works from all its files, so two at once could count some votes twice."""
    return f"corpus:{project.corpus_id}"


def past_preview() -> InputError:
    return InputError(gettext_noop("This file is no longer waiting in the preview. Reload the page."))


def remember_choices(intake: Import, user: User) -> None:
    for layout in layouts_of(intake.upload):
        chosen = intake.choices.get(layout.sheet, {})
        # The next file's title may be longer and its sheets others, so only the columns are kept.
        lasting = {name: value for name, value in chosen.items() if name not in ("include", "header_row")}
        if lasting and layout.include:
            RememberedChoices.objects.update_or_create(
                user=user, fingerprint=layout.fingerprint, defaults={"choices": lasting}
            )
