"""How a file will be read, shown before anything is imported, and the user's changes to that."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.books import opened
from annotation.corpora.models import Upload
from annotation.imports.files.requests import past_preview, start_job
from annotation.imports.models import Import, RememberedChoices
from annotation.jobs.run import Run
from annotation.messages import store_message
from annotation.rubricators.matcher import matcher_of
from workbooks.cells import text_of
from workbooks.formats.book import Book
from workbooks.layouts.layout import Choices, Layout
from workbooks.layouts.preview import preview
from workbooks.layouts.sheets import guess_layouts

State = Upload.State
# A file this small is read in less time than a job takes to start and be noticed.
READ_AT_ONCE_BYTES = 2**19
SCANNED_ROWS = 10_000
SHOWN_CHARACTERS = 160


def revise_reading(
    upload: Upload,
    choices: Mapping[str, Choices] | None = None,
    *,
    encoding: str | None = None,
    delimiter: str | None = None,
    by: User,
) -> None:
    """Overrule Keta's guesses, by sheet name, on top of earlier choices. A job rereads a large file."""
    intake = Import.objects.select_related("upload", "project__rubricator").get(upload=upload)
    if intake.upload.state != State.DRAFT:
        raise past_preview()
    for name, value in (("encoding", encoding), ("delimiter", delimiter)):
        if value is not None and value != intake.upload.reading.get(name):
            intake.upload.reading[name] = value
            intake.choices = {}  # the columns are others now
    for sheet, chosen in (choices or {}).items():
        intake.choices[sheet] = intake.choices.get(sheet, {}) | chosen.to_json()

    if upload.size <= READ_AT_ONCE_BYTES:
        read(intake, by)
        save_preview(intake, State.DRAFT)
    else:
        # The job saves them, so that choices that cannot be followed leave the last preview as it was.
        start_job(
            intake, "preview", State.READING, by=by, choices=intake.choices, reading=intake.upload.reading
        )
    upload.refresh_from_db()


def preview_in_job(run: Run, intake: Import) -> None:
    intake.choices, intake.upload.reading = run.params["choices"], run.params["reading"]
    read(intake, run.job.created_by)
    with run.step():
        save_preview(intake, State.READING)


def read(intake: Import, user: User | None) -> None:
    def remembered(fingerprint: str) -> Choices | None:
        kept = RememberedChoices.objects.filter(user=user, fingerprint=fingerprint).first()
        return Choices.from_json(kept.choices) if kept else None

    rubricator = intake.project.rubricator
    choices = {sheet: Choices.from_json(chosen) for sheet, chosen in intake.choices.items()}
    with opened(intake.upload) as book:
        layouts = guess_layouts(
            book, choices=choices, codes=matcher_of(rubricator) if rubricator else None, remembered=remembered
        )
        for layout in layouts:
            # From now on they are this file's own choices, so that changing one keeps the others.
            if layout.sheet not in choices and (kept := remembered(layout.fingerprint)):
                intake.choices[layout.sheet] = kept.to_json()
        intake.preview = [sheet_preview(book, layout) for layout in layouts]
        intake.upload.reading = {
            "format": book.format,
            "encoding": book.encoding,
            "delimiter": book.delimiter,
            "layouts": [layout.to_json() for layout in layouts],
        }


def save_preview(intake: Import, expected_state: str) -> None:
    with transaction.atomic():
        waiting = Upload.objects.filter(pk=intake.pk, state=expected_state)
        if not waiting.update(reading=intake.upload.reading, state=State.DRAFT):
            raise past_preview()
        intake.job = None
        intake.save(update_fields=["choices", "preview", "job"])


def sheet_preview(book: Book, layout: Layout) -> dict[str, Any]:
    seen = preview(book, layout, sample=8, skipped=50, scan=SCANNED_ROWS)
    return {
        "items": seen.items,
        "items_with_code": seen.items_with_code,
        "complete": seen.complete,
        "sample": [{"row": item.row, "cells": shown(map(text_of, item.cells))} for item in seen.sample],
        "top": [{"row": row, "cells": shown(cells)} for row, cells in seen.top],
        "skipped_count": seen.skipped_count,
        "skipped": [
            {"row": row.row, "message": store_message(row.reason), "values": shown(row.values())}
            for row in seen.skipped
        ],
    }


def shown(cells: Iterable[str]) -> list[str]:
    return [cell[:SHOWN_CHARACTERS] for cell in cells]
