"""A file's workbook of reasons, for the same ledger as its summary."""

from collections.abc import Callable
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

import numpy as np
from django.core.files import File
from django.utils import translation

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.exports.models import Export
from annotation.exports.options import own_wording
from annotation.exports.readiness import changes_under_way, check_caught_up
from annotation.exports.requests import check_has_codes, start
from annotation.jobs.kinds import job_kind
from annotation.jobs.run import Run
from annotation.ledgers.models import StoredLedger
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.ledgers.store import draw_up, read_ledger
from annotation.projects.models import Project, Role
from annotation.review.reports import write_report
from classifier.messages import gettext_noop


def name_of_reasons(upload: Upload) -> str:
    return f"{PurePath(upload.name).stem}-reasons.xlsx"


def write_reasons(out: IO[bytes], stored: StoredLedger, progress: Callable[[float], None]) -> None:
    ledger = read_ledger(stored)
    case_ids = np.unique(ledger.arrays["case_id"]).tolist()
    write_report(out, stored.project, case_ids, progress, stored.upload, ledger, own_wording())


def request_reasons(project: Project, upload: Upload, *, by: User) -> Export:
    """It is written in the user's language."""
    check_has_codes(project, upload)
    export = Export(project=project, upload=upload, summary=True, author=by)
    return start(export, write_reasons_file, language=translation.get_language())


@job_kind(
    "reasons",
    if_large="medium",
    title=gettext_noop("Writing why each name has its code"),
    role=Role.VIEWER,
    waits_for=changes_under_way,
)
def write_reasons_file(run: Run) -> dict[str, int] | None:
    export = Export.objects.filter(pk=run.params["export"], project__deleted=False).first()
    if export is None or export.upload is None:
        return None
    project, upload = export.project, export.upload
    sign_off = sign_offs_in_force(project).get(upload.pk)
    if sign_off is None:
        check_caught_up(project)
    stored = sign_off.ledger if sign_off else draw_up(project, upload, lambda share: run.progress(share / 5))
    with TemporaryFile() as out, translation.override(run.params["language"]):
        write_reasons(out, stored, lambda share: run.progress((1 + 4 * share) / 5))
        export.name = name_of_reasons(upload)
        export.file.save(uuid4().hex, File(out), save=False)
    with run.step():
        export.save(update_fields=["name", "file"])
    return {"export": export.pk}
