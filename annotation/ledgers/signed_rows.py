"""The rows that a signature has frozen."""

from collections.abc import Collection

import numpy as np

from annotation.corpora.models import Item, Upload
from annotation.labels.models import Case
from annotation.ledgers.ledger import Ledger
from annotation.ledgers.lines import LedgerLine
from annotation.ledgers.models import SignOff
from annotation.ledgers.store import read_ledger
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop


def sign_offs_in_force(project: Project) -> dict[int, SignOff]:
    """By the upload's id."""
    in_force = project.sign_offs.filter(reopened_at=None).select_related("author", "ledger")
    return {sign_off.upload_id: sign_off for sign_off in in_force.defer("ledger__packed")}


def signed_ledger(project: Project, upload: Upload) -> Ledger | None:
    sign_off = sign_offs_in_force(project).get(upload.pk)
    return read_ledger(sign_off.ledger) if sign_off else None


def signed_lines(
    project: Project, items: Collection[tuple[int, int]]
) -> dict[int, tuple[LedgerLine, Ledger]]:
    """Of these items, each given as (id, upload id), those in signed files, by id."""
    found: dict[int, tuple[LedgerLine, Ledger]] = {}
    for upload_id, sign_off in sign_offs_in_force(project).items():
        if item_ids := [item_id for item_id, own in items if own == upload_id]:
            ledger = read_ledger(sign_off.ledger)
            lines = ledger.lines(np.searchsorted(ledger.arrays["item_id"], item_ids))
            found |= {line.answer.item_id: (line, ledger) for line in lines}
    return found


def signed_rows_of(case: Case) -> int:
    """How many of a name's rows a new answer would not reach."""
    signed = SignOff.objects.filter(project=case.project_id, reopened_at=None).values("upload")
    return Item.objects.filter(text=case.text_id, upload__in=signed, counted=True).count()


def check_not_signed(upload: Upload, project: Project | None = None) -> None:
    """In that project, or else in any that shares the file."""
    signatures = project.sign_offs.all() if project else SignOff.objects.filter(project__deleted=False)
    if signatures.filter(upload=upload, reopened_at=None).exists():
        raise InputError(gettext_noop("“%(name)s” is signed off. Reopen it first."), name=upload.name)
