"""Asking for a file's summary or its reasons, and the jobs that write them in the user's language."""

from collections.abc import Callable
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

import numpy as np
from django.core.files import File
from django.db.models import QuerySet
from django.utils import translation

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.exports.models import Export
from annotation.exports.options import own_wording
from annotation.exports.readiness import changes_under_way, check_caught_up
from annotation.exports.requests import check_has_codes, start
from annotation.jobs.kinds import job_kind
from annotation.jobs.run import Run
from annotation.ledgers.models import SignOff
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.ledgers.store import draw_up
from annotation.papers.statement import Statement
from annotation.papers.workbook import write_summary
from annotation.projects.models import Project, Role
from annotation.review.reports import write_report
from classifier.messages import gettext_noop

Writer = Callable[[IO[bytes], Statement, Callable[[float], None]], None]


def name_of_paper(upload: Upload, paper: str) -> str:
    return f"{PurePath(upload.name).stem}-{paper}.xlsx"


def request_summary(project: Project, upload: Upload, sign_off: SignOff | None = None, *, by: User) -> Export:
    """As that signature left it, or else as it is."""
    sign_off = sign_off or sign_offs_in_force(project).get(upload.pk)
    if sign_off is None:
        check_has_codes(project, upload)
    export = Export(project=project, upload=upload, summary=True, author=by)
    language = translation.get_language()
    return start(export, write_summary_file, sign_off=sign_off and sign_off.pk, language=language)


def request_reasons(project: Project, upload: Upload, *, by: User) -> Export:
    check_has_codes(project, upload)
    export = Export(project=project, upload=upload, summary=True, author=by)
    return start(export, write_reasons_file, language=translation.get_language())


@job_kind("summary", title=gettext_noop("Writing the summary"), role=Role.VIEWER, waits_for=changes_under_way)
def write_summary_file(run: Run) -> dict[str, int] | None:
    return _write_paper(run, write_summary, SignOff.objects.filter(pk=run.params["sign_off"] or 0))


@job_kind(
    "reasons",
    if_large="medium",
    title=gettext_noop("Writing why each name has its code"),
    role=Role.VIEWER,
    waits_for=changes_under_way,
)
def write_reasons_file(run: Run) -> dict[str, int] | None:
    return _write_paper(run, write_reasons, SignOff.objects.filter(reopened_at=None))


def write_reasons(out: IO[bytes], statement: Statement, progress: Callable[[float], None]) -> None:
    case_ids = np.unique(statement.ledger.arrays["case_id"]).tolist()
    write_report(
        out, statement.project, case_ids, progress, statement.upload, statement.ledger, own_wording()
    )


def _write_paper(run: Run, write: Writer, signatures: QuerySet[SignOff]) -> dict[str, int] | None:
    """From the ledger under one of these signatures or, if the file has none of them, from its latest."""
    export = Export.objects.filter(pk=run.params["export"], project__deleted=False).first()
    if export is None or export.upload is None:
        return None
    project, upload = export.project, export.upload
    sign_off = signatures.filter(project=project, upload=upload).first()
    if sign_off is None:
        check_caught_up(project)
    stored = sign_off.ledger if sign_off else draw_up(project, upload, lambda share: run.progress(share / 4))
    with TemporaryFile() as out, translation.override(run.params["language"]):
        write(
            out, Statement(project, upload, stored, sign_off), lambda share: run.progress((1 + 3 * share) / 4)
        )
        export.name = name_of_paper(upload, run.job.kind)
        export.file.save(uuid4().hex, File(out), save=False)
    with run.step():
        export.save(update_fields=["name", "file"])
    return {"export": export.pk}
