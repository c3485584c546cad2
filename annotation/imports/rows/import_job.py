"""The job that takes a file of names or examples from its preview to cases and labels."""

from pathlib import PurePath
from typing import Any

from django.db import transaction

from annotation.corpora.models import Item, RowError, Upload
from annotation.imports.files.requests import request_reconciling
from annotation.imports.models import Import
from annotation.imports.rows.items import store_rows
from annotation.imports.rows.recount import count_rows, count_votes, facets_of, refresh_models
from annotation.jobs.run import Run
from annotation.labels.cases import open_cases
from annotation.labels.file_labels import record_row_changes
from annotation.rubricators.lifecycle import create_rubricator
from annotation.rubricators.trees import tree_of
from annotation.storage.batches import batches
from classifier.hierarchy import Hierarchy
from classifier.messages import gettext_noop

State = Upload.State
ROWS_STORED, CASES_OPENED = 0.45, 0.8


def import_rows(run: Run, intake: Import) -> dict[str, Any]:
    upload, project = intake.upload, intake.project
    if not upload.rows_digest:
        store_rows(run, intake, ROWS_STORED)
    if intake.trusted and project.rubricator is None:
        make_flat_rubricator(run, intake)
    open_all_cases(run, intake)
    if upload.purpose == Upload.Purpose.NAMES:
        count_rows(run, project)
    if intake.trusted:
        count_votes(run, project, CASES_OPENED)
    record_corrections(run, intake)
    with run.step():
        upload.state = State.IMPORTED
        upload.save(update_fields=["state"])
        refresh_models(run, project)
    return {"rows": upload.rows, "errors": upload.row_errors.filter(expected=False).count()}


def make_flat_rubricator(run: Run, intake: Import) -> None:
    codes = intake.upload.items.exclude(given_code="").values_list("given_code", flat=True).distinct()
    if not (flat := Hierarchy.flat(codes)):
        return
    with run.step():
        name = PurePath(intake.upload.name).stem
        intake.project.rubricator = create_rubricator(name, flat, by=run.job.created_by)
        intake.project.save(update_fields=["rubricator"])


def open_all_cases(run: Run, intake: Import) -> None:
    """Names are the whole corpus's; examples are the project's alone."""
    names = intake.upload.purpose == Upload.Purpose.NAMES
    projects = list(facets_of(intake.project)) if names else [intake.project]
    text_ids = sorted(set(intake.upload.items.values_list("text_id", flat=True)))
    for chunk in run.chunks(text_ids, (ROWS_STORED, CASES_OPENED), gettext_noop("Grouping the same names")):
        with run.step():
            for project in projects:
                open_cases(project, chunk)


def record_corrections(run: Run, intake: Import) -> None:
    if not (intake.upload.returned and intake.project.rubricator):
        return
    id_of = tree_of(intake.project.rubricator).id_of
    corrected = intake.upload.items.exclude(corrected_code="").values_list("id", "corrected_code")
    changes = {item_id: id_of[code] for item_id, code in corrected if code in id_of}
    record_row_changes(intake.project, intake.upload, changes, run.job.created_by)


def undo_import(intake: Import) -> None:
    """After a cancel or a failure, leave nothing of the file in the project."""
    upload = intake.upload
    if upload.rows_digest:
        # Some of its labels may be recorded by now, and those are taken back, never deleted.
        with transaction.atomic():
            Upload.objects.filter(pk=upload.pk).update(state=State.WITHDRAWN)
            request_reconciling(intake, by=upload.author, shown=False)
        return
    facets = list(facets_of(intake.project))
    for chunk in batches(list(upload.items.values_list("id", "text_id"))):
        with transaction.atomic():
            Item.objects.filter(pk__in=[item_id for item_id, _ in chunk]).delete()
            for facet in facets:
                counted = facet.cases.filter(text_id__in={text_id for _, text_id in chunk})
                open_cases(facet, counted.values_list("text_id", flat=True))
    RowError.objects.filter(upload=upload).delete()
    Upload.objects.filter(pk=upload.pk).update(state=State.DRAFT)
