"""How a file will be read, shown before anything is imported, and the user's changes to that."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.books import opened
from annotation.corpora.models import Upload
from annotation.imports import states
from annotation.imports.files.side_codes import without_side_codes
from annotation.imports.job_kinds import READ_AT_ONCE_BYTES, start_job, upload_job
from annotation.imports.models import Import, RememberedChoices
from annotation.imports.rows.effects import effects_of
from annotation.jobs.run import Run
from annotation.messages import store_message
from annotation.rubricators.matcher import matcher_of
from classifier.messages import InputError, gettext_noop
from workbooks.cells import text_of
from workbooks.formats.book import Book
from workbooks.layouts.layout import Choices, Layout
from workbooks.layouts.preview import preview
from workbooks.layouts.sheets import guess_layouts

State = Upload.State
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
    import_ = Import.objects.select_related("upload", "project__rubricator").get(upload=upload)
    if import_.upload.state != State.DRAFT:
        raise InputError(states.PAST_PREVIEW)
    for name, value in (("encoding", encoding), ("delimiter", delimiter)):
        if value is not None and value != import_.upload.reading.get(name):
            import_.upload.reading[name] = value
            import_.choices = {}  # the columns are others now
    for sheet, chosen in (choices or {}).items():
        import_.choices[sheet] = import_.choices.get(sheet, {}) | chosen.to_json()

    if upload.size <= READ_AT_ONCE_BYTES:
        read(import_, by)
        save_preview(import_, states.REVISE)
    else:
        # The job saves them, so that choices that cannot be followed leave the last preview as it was.
        wanted: dict[str, Any] = {"choices": import_.choices, "reading": import_.upload.reading}
        start_job(import_, preview_in_job, states.READ, by=by, **wanted)
    upload.refresh_from_db()


@upload_job("preview", gettext_noop("Reading the file"), states.READ)
def preview_in_job(run: Run, import_: Import) -> None:
    import_.choices, import_.upload.reading = run.params["choices"], run.params["reading"]
    read(import_, run.job.created_by)
    with run.step():
        save_preview(import_, states.BACK_TO_PREVIEW)


def read(import_: Import, user: User | None) -> None:
    def remembered(fingerprint: str) -> Choices | None:
        kept = RememberedChoices.objects.filter(user=user, fingerprint=fingerprint).first()
        return Choices.from_json(kept.choices) if kept else None

    rubricator = import_.project.rubricator
    choices = {sheet: Choices.from_json(chosen) for sheet, chosen in import_.choices.items()}
    import_.upload.reading.pop("layouts", None)  # an older reader may have made them
    with opened(import_.upload) as book:
        codes = matcher_of(rubricator) if rubricator else None
        layouts = guess_layouts(book, choices=choices, codes=codes, remembered=remembered)
        for layout in layouts:
            # From now on they are this file's own choices, so that changing one keeps the others.
            if layout.sheet not in choices and (kept := remembered(layout.fingerprint)):
                import_.choices[layout.sheet] = kept.to_json()
        if codes and (uncoded := without_side_codes(import_, book, layouts, codes)):
            layouts = guess_layouts(book, choices=choices | uncoded, codes=codes, remembered=remembered)
        import_.preview = [sheet_preview(book, layout) for layout in layouts]
        import_.upload.reading = {
            "format": book.format,
            # A doubtful guess is not stored, or the next reading would take it for the user's answer.
            "encoding": None if book.encoding_options else book.encoding,
            "delimiter": book.delimiter,
            "layouts": [layout.to_json() for layout in layouts],
        }
    import_.effects = effects_of(import_)._asdict()


def save_preview(import_: Import, transition: states.Transition) -> None:
    with transaction.atomic():
        states.move(import_.upload, transition, reading=import_.upload.reading)
        import_.job = None
        import_.save(update_fields=["choices", "preview", "effects", "job"])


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
            {
                "row": row.row,
                "message": store_message(row.reason),
                "values": shown(row.values()),
                "has_name": bool(row.as_item(layout)),
            }
            for row in seen.skipped
        ],
    }


def shown(cells: Iterable[str]) -> list[str]:
    return [cell[:SHOWN_CHARACTERS] for cell in cells]
