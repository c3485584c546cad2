"""Asking for a file to download."""

from collections.abc import Sequence

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.exports.columns import extra_columns
from annotation.exports.files import write_export
from annotation.exports.models import Export
from annotation.jobs.kinds import MANY_ROWS
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.labels.models import Case
from annotation.labels.tally import totals_by_state
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop

FORMATS = ("xlsx", "csv")


def request_coded_file(
    project: Project, upload: Upload, *, format: str = "xlsx", extras: Sequence[str] = (), by: User
) -> Export:
    """The upload with Keta's five columns, and `extras` named as in `columns.extra_columns`."""
    if upload.state != Upload.State.IMPORTED or upload.purpose not in ("names", "examples"):
        raise InputError(gettext_noop("Only imported names or examples can be downloaded with codes."))
    offered = extra_columns(project)
    for name in extras:
        if name not in offered:
            raise InputError(gettext_noop("There is no column %(name)s to add."), name=name)
    if is_being_coded(project, upload):
        raise InputError(gettext_noop("Keta is still coding this file. Download it when that has finished."))
    chosen = [name for name in offered if name in extras]
    return start(Export(project=project, upload=upload, format=format, extras=chosen, author=by))


def request_labels(project: Project, *, format: str = "xlsx", by: User) -> Export:
    """What the project's models learn from, as a file that any project can take as its examples."""
    return start(Export(project=project, format=format, author=by))


def is_being_coded(project: Project, upload: Upload) -> bool:
    pending = totals_by_state(project).get(Case.State.PENDING)
    if not (pending and pending.texts and Job.objects.active().filter(project_id=project.pk).exists()):
        return False
    return project.cases.filter(state=Case.State.PENDING, rows__gt=0, text__items__upload=upload).exists()


def start(export: Export) -> Export:
    if export.format not in FORMATS:
        raise InputError(gettext_noop("Choose a format: %(formats)s."), formats=", ".join(FORMATS))
    with transaction.atomic():
        export.save()
        large = export.upload is not None and export.upload.rows > MANY_ROWS
        export.job = enqueue(
            write_export, by=export.author, project_id=export.project_id, large=large, export=export.pk
        )
        export.save(update_fields=["job"])
    return export
