"""Asking for a file to download."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.exports.columns import extra_columns
from annotation.exports.files import write_export
from annotation.exports.models import Export
from annotation.exports.readiness import catch_up
from annotation.jobs.kinds import MANY_ROWS, JobKind
from annotation.jobs.queue import enqueue
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.projects.archive import as_seen_by
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop
from workbooks.coded.wording import WORDINGS

FORMATS = ("xlsx", "csv")


def request_coded_file(
    project: Project,
    upload: Upload,
    *,
    format: str = "xlsx",
    extras: Sequence[str] = (),
    wording: str = "",
    by: User,
) -> Export:
    """The upload with Keta's five columns, and `extras` named as in `columns.extra_columns`.

    `wording` is the language of their headers and statuses.
    """
    if upload.pk not in sign_offs_in_force(project):
        check_has_codes(project, upload)
    if wording not in ("", *WORDINGS):
        raise InputError(gettext_noop("Choose a language: %(languages)s."), languages=", ".join(WORDINGS))
    offered = extra_columns(project, upload)
    for name in extras:
        if name not in offered:
            raise InputError(gettext_noop("There is no column %(name)s to add."), name=name)
    chosen = [name for name in offered if name in extras]
    return start(
        Export(project=project, upload=upload, format=format, extras=chosen, wording=wording, author=by)
    )


def check_has_codes(project: Project, upload: Upload) -> None:
    upload.refresh_from_db(fields=["state"])
    if as_seen_by(project, upload).state == Upload.State.REPLACED:
        raise InputError(gettext_noop("Later files have replaced all of this file's rows. Download those."))
    if upload.state != Upload.State.IMPORTED or upload.purpose not in ("names", "examples"):
        raise InputError(gettext_noop("Only imported names or examples can be downloaded with codes."))


def request_labels(project: Project, *, format: str = "xlsx", by: User) -> Export:
    """What the project's models learn from, as a file that any project can take as its examples."""
    return start(Export(project=project, format=format, author=by))


@transaction.atomic
def start(export: Export, kind: JobKind = write_export, **params: Any) -> Export:
    if export.format not in FORMATS:
        raise InputError(gettext_noop("Choose a format: %(formats)s."), formats=", ".join(FORMATS))
    export.save()
    catch_up(export.project)
    project = export.project
    large = (export.upload.rows if export.upload else project.corpus.count_rows()) > MANY_ROWS
    options: dict[str, Any] = {"project_id": project.pk, "subject": project.corpus.subject, "large": large}
    export.job = enqueue(kind, by=export.author, export=export.pk, **options, **params)
    export.save(update_fields=["job"])
    return export
