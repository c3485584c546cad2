"""Storing a file's rows as items, a chunk at a time, so that a restarted job goes on where it stopped."""

from hashlib import md5
from itertools import islice

from annotation.corpora.books import layouts_of, opened
from annotation.corpora.models import Item, RowError, Upload
from annotation.corpora.texts import store_texts
from annotation.imports import states
from annotation.imports.models import Import, UnlistedCode
from annotation.imports.rows.given_codes import GivenCodes
from annotation.imports.rows.parallel_imports import sole_step
from annotation.jobs.run import Run
from annotation.messages import store_message
from annotation.storage.bulk import insert_rows
from classifier.messages import Message, gettext_noop
from classifier.text.identity import fold
from workbooks.rows import items as rows_of_file

KEPT_COLUMNS, KEPT_CHARACTERS = 40, 500
ITEM_FIELDS = [
    *("upload_id", "counted", "text_id", "sheet", "row", "external_id", "amount", "cells", "votes"),
    *("given_code", "code_in_doubt", "origin", "corrected_code"),
]
ERROR_FIELDS = ["upload_id", "sheet", "row", "message", "expected", "values"]

Row = rows_of_file.ItemRow | rows_of_file.Skipped


def store_rows(run: Run, import_: Import, share: float) -> None:
    """Fill the job's progress up to `share`."""
    upload, done = import_.upload, run.cursor or 0
    codes, layouts = GivenCodes(import_), layouts_of(upload)
    run.progress(0, gettext_noop("Reading the file"))
    with opened(upload) as book:
        total = max(rows_of_file.count_rows(book, layouts), 1)
        rows = rows_of_file.read_rows(book, layouts)
        for row in islice(rows, done):
            codes.note(row)
        for chunk in run.chunks(rows):
            done += len(chunk)
            store_chunk(run, upload, chunk, codes, done)
            run.progress(share * done / total)
    finish(run, upload, codes)


def store_chunk(run: Run, upload: Upload, chunk: list[Row], codes: GivenCodes, cursor: int) -> None:
    sheet_of = {name: number for number, name in enumerate(upload.sheet_names)}
    names: dict[str, str] = {}
    items, errors = [], []

    def reject(row: Row, why: Message, values: list[str], *, expected: bool = False) -> None:
        kept = [value[:KEPT_CHARACTERS] for value in values]
        errors.append((upload.pk, sheet_of[row.sheet], row.row, store_message(why), expected, kept))

    for row in chunk:
        if isinstance(row, rows_of_file.Skipped):
            reject(row, row.reason, row.values(), expected=not row.is_error)
            continue
        given, corrected, fault = codes.note(row)
        if fault:
            reject(row, fault, [row.text])
        folded = fold(row.text)
        names.setdefault(folded, row.text)
        others = list(row.others().items())[:KEPT_COLUMNS]
        cells = [(header, value[:KEPT_CHARACTERS]) for header, value in others]
        place = sheet_of[row.sheet], row.row
        items.append((folded, *place, row.id, row.amount, cells, codes.votes(row), *given, corrected))

    shared = (upload.pk, upload.purpose == Upload.Purpose.NAMES)
    with sole_step(run, upload.corpus_id, cursor):
        text_of = store_texts(upload.corpus, names)
        insert_rows(Item, ITEM_FIELDS, [(*shared, text_of[item[0]], *item[1:]) for item in items])
        insert_rows(RowError, ERROR_FIELDS, errors)


def finish(run: Run, upload: Upload, codes: GivenCodes) -> None:
    digest, fields = md5(usedforsecurity=False), ("text_id", "external_id", "amount")
    for row in upload.items.order_by(*fields).values_list(*fields).iterator():
        digest.update(repr(row).encode())
    unlisted = [(upload.pk, written, *seen) for written, seen in codes.in_doubt.items()]
    with run.step():
        insert_rows(UnlistedCode, ["upload_id", "written", "rows", "example", "candidates"], unlisted)
        states.move(upload, states.STORE, rows_digest=digest.hexdigest(), rows=upload.items.count())
