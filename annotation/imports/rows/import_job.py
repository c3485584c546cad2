"""Taking a file of names or examples from its preview to cases and labels."""

from pathlib import PurePath
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.accounts.models import User
from annotation.corpora.books import layouts_of
from annotation.corpora.models import CodedCopy, Item, RowError, Text, Upload
from annotation.imports import states
from annotation.imports.job_kinds import start_job, upload_job
from annotation.imports.models import Import, RememberedChoices
from annotation.imports.rows.effects import ADD, UPDATE, check_effects
from annotation.imports.rows.items import store_rows
from annotation.imports.rows.parallel_imports import may_pass, sole_step, sole_writer
from annotation.imports.rows.recount import (
    count_changes,
    count_rows,
    count_votes,
    facets_of,
    refresh_models,
    request_recount,
)
from annotation.jobs.kinds import MANY_ROWS
from annotation.jobs.models import Job
from annotation.jobs.run import Run
from annotation.labels.cases import open_cases
from annotation.labels.models import Case, Label
from annotation.rubricators.lifecycle import create_rubricator
from annotation.storage.batches import batches
from annotation.storage.planner import refresh_statistics
from annotation.training.context.columns import mark_columns
from annotation.training.doubts import ask_for_check
from annotation.training.tasks import classify, request, request_coding
from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, gettext_noop

State = Upload.State
OF_ONE_FILE = ("include", "context_columns", "header_row", "level", "kept_rows", "left_out_rows")
ROWS_STORED, CASES_OPENED = 0.45, 0.8
COUNTED_AT_ONCE_BYTES = 2**19


def start_import(
    upload: Upload,
    *,
    trusted: bool | None = None,
    check_doubtful: bool = False,
    same_ids: str = "",
    keep_changes: bool = False,
    by: User,
) -> Job:
    """Import a file as its preview shows it.

    If names come with codes, `trusted` says whether those are labels or only to be compared with Keta's.
    With `check_doubtful` they are labels, and those that Keta doubts go to review.
    `same_ids` and `keep_changes` answer what `effects` asks.
    """
    upload.refresh_from_db()
    import_ = upload.import_
    layouts = [layout for layout in layouts_of(import_.upload) if layout.include]
    if import_.upload.state == State.DRAFT and not layouts:
        raise InputError(gettext_noop("Choose at least one sheet to import."))
    for layout in layouts:
        for question in layout.questions:
            raise InputError(question.message.template, **question.message.values)
    has_codes = any(layout.code_column for layout in layouts)
    if upload.purpose == Upload.Purpose.EXAMPLES:
        if not has_codes:
            raise InputError(gettext_noop("Examples need a column of codes. Choose it in the preview."))
        trusted = True
    if check_doubtful and trusted is False:
        raise InputError(gettext_noop("Codes that are only compared cannot be kept and checked."))
    trusted = check_doubtful or trusted
    if has_codes and trusted is None:
        raise InputError(
            gettext_noop("Say whether the file's codes are trusted or only to be compared with Keta's.")
        )
    import_.trusted = bool(has_codes and trusted)
    import_.upload.returned = any(layout.keta_columns for layout in layouts)
    import_.same_ids, import_.keep_changes = same_ids if same_ids in (ADD, UPDATE) else "", keep_changes
    if upload.state == State.DRAFT:
        # Other files may have come since the preview. A large file is counted again by the job.
        check_effects(import_, recount=upload.size <= COUNTED_AT_ONCE_BYTES)
    upload.imported_at = timezone.now()
    with transaction.atomic():
        job = start_job(import_, import_rows, states.IMPORT, by=by, subject=import_.project.corpus.subject)
        import_.save(update_fields=["trusted", "same_ids", "keep_changes"])
        import_.upload.save(update_fields=["returned", "imported_at"])
        ask_for_check(import_.project, upload, check_doubtful and has_codes)
        remember_choices(import_, by)
        mark_columns(
            import_.project, [each.name_of(letter) for each in layouts for letter in each.context_columns]
        )
    return job


def remember_choices(import_: Import, user: User) -> None:
    for layout in layouts_of(import_.upload):
        chosen = import_.choices.get(layout.sheet, {})
        # The next file's title may be longer and its sheets others, so nothing is kept of rows.
        # The project remembers its context columns.
        lasting = {name: value for name, value in chosen.items() if name not in OF_ONE_FILE}
        if lasting and layout.include:
            RememberedChoices.objects.update_or_create(
                user=user, fingerprint=layout.fingerprint, defaults={"choices": lasting}
            )


def undo_import(import_: Import) -> None:
    """After a cancel or a failure, leave nothing of the file in the project."""
    upload = import_.upload
    if upload.state == State.STORED:
        # Some of its labels may be recorded by now, and those are taken back, never deleted.
        with transaction.atomic():
            states.move(upload, states.ABANDON)
            request_recount(import_.project, by=upload.author)
        return
    facets = list(facets_of(import_.project))
    for chunk in batches(list(upload.items.values_list("id", "text_id"))):
        with sole_writer(upload.corpus_id):
            Item.objects.filter(pk__in=[item_id for item_id, _ in chunk]).delete()
            for facet in facets:
                counted = facet.cases.filter(text_id__in={text_id for _, text_id in chunk})
                open_cases(facet, counted.values_list("text_id", flat=True))
    RowError.objects.filter(upload=upload).delete()
    with transaction.atomic():
        states.move(upload, states.BACK_TO_PREVIEW)
        # A small file that came meanwhile may share names with it, which were coded on this file's terms.
        for facet in facets if import_.job and import_.job.large else ():
            request(classify, facet)


@upload_job(
    "import", gettext_noop("Importing the file"), undo=undo_import, if_large="long", runs_beside=may_pass
)
def import_rows(run: Run, import_: Import) -> dict[str, Any]:
    upload, project = import_.upload, import_.project
    if upload.state == State.IMPORTING:
        if not run.cursor:
            take_place(run, import_)
        store_rows(run, import_, ROWS_STORED)
    if import_.trusted and project.rubricator is None:
        make_flat_rubricator(run, import_)
    open_all_cases(run, import_)
    # Beside another import a file only adds. What it replaces is left to a recount that follows them both.
    names, beside = upload.purpose == Upload.Purpose.NAMES, run.job.beside
    if names and not beside:
        count_rows(run, project)
    if import_.trusted:
        count_votes(run, project, CASES_OPENED, only=upload if beside else None)
    if upload.returned:
        count_changes(run, project, upload)
    if upload.rows > MANY_ROWS:
        refresh_statistics(Text, Item, Case, Label)
    with run.step():
        states.move(upload, states.FINISH)
        if beside:
            request_recount(project, by=run.job.created_by)
        for facet in facets_of(project) if names else ():
            request_coding(facet, upload, run.job.created_by)
        refresh_models(run, project)
    return {"rows": upload.rows, "errors": upload.row_errors.filter(expected=False).count()}


def take_place(run: Run, import_: Import) -> None:
    """Settle what the file follows: the register of its ids, and the download that it is a copy of."""
    effects, upload = check_effects(import_), import_.upload
    upload.register = upload.pk if import_.same_ids == ADD and not effects.copy else effects.register
    import_.copy = CodedCopy.objects.filter(pk=effects.copy or 0).first()
    import_.edition = import_.project.rubricator
    with run.step():
        upload.save(update_fields=["register"])
        import_.save(update_fields=["copy", "edition"])


def make_flat_rubricator(run: Run, import_: Import) -> None:
    codes = import_.upload.items.exclude(given_code="").values_list("given_code", flat=True).distinct()
    if not (flat := Hierarchy.flat(codes)):
        return
    with run.step():
        name = PurePath(import_.upload.name).stem
        import_.project.rubricator = create_rubricator(name, flat, by=run.job.created_by)
        import_.project.save(update_fields=["rubricator"])


def open_all_cases(run: Run, import_: Import) -> None:
    """Names are the whole corpus's; examples are the project's alone."""
    names = import_.upload.purpose == Upload.Purpose.NAMES
    projects = list(facets_of(import_.project)) if names else [import_.project]
    text_ids = sorted(set(import_.upload.items.values_list("text_id", flat=True)))
    for chunk in run.chunks(text_ids, (ROWS_STORED, CASES_OPENED), gettext_noop("Grouping the same names")):
        with sole_step(run, import_.upload.corpus_id):
            for project in projects:
                open_cases(project, chunk)
