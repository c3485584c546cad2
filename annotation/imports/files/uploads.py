"""Receiving a file, listing a project's files, and discarding one."""

from hashlib import sha256
from pathlib import PureWindowsPath
from uuid import uuid4

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import Q, QuerySet

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.imports import states
from annotation.imports.files.preview import revise_reading
from annotation.imports.job_kinds import start_job
from annotation.imports.models import Import
from annotation.imports.rubricators.drafts import check_ready, preview_list
from annotation.imports.rubricators.editions import import_key
from annotation.imports.rubricators.first_rubricator import import_rubricator
from annotation.jobs.models import Job
from annotation.projects.archive import archived_states
from annotation.projects.models import Project
from annotation.rubricators.models import Rubricator
from classifier.messages import InputError, gettext_noop
from workbooks.limits import check_file_size

Purpose, State = Upload.Purpose, Upload.State
WITH_ROWS = (Purpose.NAMES, Purpose.EXAMPLES)


class AlreadyUploaded(InputError):
    def __init__(self, earlier: Upload) -> None:
        super().__init__(
            gettext_noop("The project already has this file, as “%(name)s”, so nothing was added."),
            name=earlier.name,
        )
        self.earlier = earlier


def uploads_of(project: Project) -> QuerySet[Upload]:
    """The project's own files, and the names that the corpus's other projects have imported."""
    shared = Q(purpose=Purpose.NAMES, state__in=Upload.IN_FORCE)
    if (kept := archived_states(project)) is not None:
        shared = Q(pk__in=[upload_id for upload_id, state in kept.items() if state in Upload.IN_FORCE])
    return Upload.objects.filter(Q(import__project=project) | shared, corpus=project.corpus_id)


def receive_file(
    project: Project,
    file: File,
    purpose: str,
    *,
    edition: Rubricator | None = None,
    key_column: str = "",
    at_once: bool = True,
    by: User,
) -> Upload:
    """Store a file and start on it: names and examples get a preview, a rubricator or a key is read whole.

    A transition key needs the `edition` that it leads to. Unless `at_once`, a rubricator or a key waits in
    its preview even if Keta has no question.
    """
    if purpose not in Purpose.values or (purpose == Purpose.KEY) != (edition is not None):
        raise InputError(gettext_noop("Say what the file holds: names, examples or a rubricator."))
    name = PureWindowsPath((file.name or "file").replace("\0", "")).name[-255:]
    check_file_size(name, file.size)
    digest = sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    same = uploads_of(project).filter(digest=digest.hexdigest(), purpose=purpose, purpose__in=WITH_ROWS)
    if earlier := same.exclude(state__in=[State.WITHDRAWN, State.FAILED, State.REPLACED]).first():
        raise AlreadyUploaded(earlier)

    # A file that could not be read is usually followed by its corrected version.
    for failed in uploads_of(project).filter(purpose=purpose, state=State.FAILED):
        discard(failed)

    upload = Upload(
        corpus_id=project.corpus_id,
        name=name,
        digest=digest.hexdigest(),
        size=file.size,
        purpose=purpose,
        author=by,
    )
    upload.file.save(uuid4().hex, file, save=False)
    with transaction.atomic():
        upload.save()
        import_ = Import.objects.create(
            upload=upload, project=project, rubricator=edition, key_column=key_column
        )
        if purpose not in WITH_ROWS:
            if at_once:
                start_job(import_, import_key if edition else import_rubricator, states.IMPORT, by=by)
            else:
                start_job(import_, preview_list, states.READ, by=by)
            return upload
    try:
        revise_reading(upload, by=by)
    except InputError:
        discard(upload)
        raise
    return upload


def receive_key(project: Project, file: File, column: str, *, at_once: bool = True, by: User) -> Upload:
    """A transition key from the old codes in a column to the project's rubricator."""
    if not (column := column.strip()):
        raise InputError(gettext_noop("Choose the column that holds the old codes."))
    edition = project.require_rubricator()
    return receive_file(
        project, file, Purpose.KEY, edition=edition, key_column=column, at_once=at_once, by=by
    )


def receive_text(
    project: Project, text: str, purpose: str, *, name: str = "pasted.txt", at_once: bool = True, by: User
) -> Upload:
    """Pasted lines, or cells copied from a spreadsheet."""
    if not text.strip():
        raise InputError(gettext_noop("Choose a file, or paste some lines."))
    return receive_file(
        project, ContentFile(text.encode(errors="replace"), name=name), purpose, at_once=at_once, by=by
    )


def import_list(upload: Upload, *, by: User) -> Job:
    """Import a rubricator or a transition key as its preview shows it."""
    import_ = Import.objects.select_related("upload").get(upload=upload)
    if import_.upload.state == State.DRAFT:
        check_ready(import_)
    return start_job(
        import_, import_key if upload.purpose == Purpose.KEY else import_rubricator, states.IMPORT, by=by
    )


def discard(upload: Upload) -> None:
    """Delete a file from which nothing was imported."""
    unused = Upload.objects.filter(pk=upload.pk, state__in=[State.DRAFT, State.FAILED])
    if not unused.delete()[0]:
        raise InputError(gettext_noop("Only a file that has not been imported can be discarded."))
    upload.file.delete(save=False)
