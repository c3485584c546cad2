"""Signing a file off, and reopening it."""

from datetime import timedelta
from tempfile import TemporaryFile
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.db import transaction
from django.http import FileResponse
from django.utils import timezone, translation

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.exports.downloads import stored_file
from annotation.exports.readiness import catch_up, changes_under_way, check_caught_up
from annotation.exports.requests import check_has_codes
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.ledgers.models import SignOff
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.ledgers.store import draw_up
from annotation.papers.downloads import name_of_paper, write_reasons
from annotation.papers.precision import measured_precision
from annotation.papers.statement import Statement, file_of, job_options
from annotation.projects.models import Project
from annotation.training.predictions.exported import keep_exported
from classifier.messages import InputError, gettext_noop

LONGEST_NOTE = 2000
NEWS = timedelta(minutes=10)
CHANGED = gettext_noop(
    "The file's codes have changed since you looked at its summary, so it was not signed. Look again."
)


@transaction.atomic
def sign_off(
    project: Project, upload: Upload, *, seen: str, note: str = "", unfinished: bool = False, by: User
) -> Job:
    """Freeze the file as the summary with the digest `seen` showed it.

    `unfinished` allows rows that are not settled, and values that nobody has chosen.
    """
    _check_open(project, upload)
    stored = project.ledgers.filter(upload=upload, digest=_tidy(seen)).defer("packed").last()
    if stored is None:
        raise InputError(CHANGED)
    shown = Statement(project, upload, stored)
    if not unfinished and (shown.unsettled.rows or shown.unchosen):
        raise InputError(
            gettext_noop(
                "Rows not settled: %(rows)s. Rows whose value nobody has chosen: %(values)s. "
                "Finish them, or say that you sign the file as it is."
            ),
            rows=shown.unsettled.rows,
            values=sum(figure.rows for figure in shown.unchosen.values()),
        )
    catch_up(project)
    params: dict[str, Any] = {"seen": seen, "note": _tidy(note), "language": translation.get_language()}
    return enqueue(sign, by=by, **params, **job_options(project, upload))


def last_signing(project: Project, upload: Upload) -> Job | None:
    """One that is under way, or that has just been stopped."""
    jobs = Job.objects.of(sign).filter(project_id=project.pk, params__upload=upload.pk)
    job = jobs.order_by("pk").last()
    return job if job and (not job.finished_at or timezone.now() - job.finished_at < NEWS) else None


def _check_open(project: Project, upload: Upload) -> None:
    if upload.pk in sign_offs_in_force(project):
        raise InputError(gettext_noop("“%(name)s” is signed off already."), name=upload.name)
    project.check_not_archived()
    check_has_codes(project, upload)


@job_kind(
    "sign-off", if_large="medium", title=gettext_noop("Signing the file off"), waits_for=changes_under_way
)
def sign(run: Run) -> dict[str, int] | None:
    """Nothing is kept until its last step, so a job that is stopped leaves the file open."""
    if run.cursor or (file := file_of(run)) is None:
        return run.cursor
    project, upload = file
    _check_open(project, upload)
    check_caught_up(project)
    stored = draw_up(project, upload, lambda share: run.progress(0.2 * share))
    if stored.digest != run.params["seen"]:
        raise InputError(CHANGED)
    signature = SignOff(project=project, upload=upload, ledger=stored, note=run.params["note"])
    signature.author_id, signature.precision = run.job.created_by_id or 0, measured_precision(project, upload)
    keep_exported(project, upload)
    with TemporaryFile() as out, translation.override(run.params["language"]):
        write_reasons(out, Statement(project, upload, stored), lambda share: run.progress(0.2 + 0.8 * share))
        signature.reasons.save(f"{uuid4().hex}.xlsx", File(out), save=False)
    with run.step({"upload": upload.pk}):
        # Under the lock that a withdrawal takes.
        Upload.objects.select_for_update(no_key=True).get(pk=upload.pk)
        check_has_codes(project, upload)
        signature.save()
    return run.cursor


def reopen(signature: SignOff, reason: str, *, by: User) -> None:
    """The file's rows follow the project again. The signature, its papers and the reason stay on record."""
    if not (reason := _tidy(reason)):
        raise InputError(gettext_noop("Say why the file is reopened."))
    in_force = SignOff.objects.filter(pk=signature.pk, reopened_at=None)
    if not in_force.update(reopened_by=by, reopened_at=timezone.now(), reopened_because=reason):
        raise InputError(gettext_noop("The file has been reopened already."))
    signature.refresh_from_db()


def reasons_file(signature: SignOff) -> FileResponse:
    return stored_file(signature.reasons, name_of_paper(signature.upload, "reasons"))


def _tidy(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        raise InputError(gettext_noop("A note may have at most %(limit)s characters."), limit=LONGEST_NOTE)
    return note.replace("\0", "").strip()
