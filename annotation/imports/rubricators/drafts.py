"""The preview of a rubricator or a transition key, and the user's say in how it is read."""

from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.corpora.books import local_copy
from annotation.corpora.models import Upload
from annotation.imports import states
from annotation.imports.job_kinds import READ_AT_ONCE_BYTES, start_job, upload_job
from annotation.imports.models import Import
from annotation.jobs.run import Run
from annotation.rubricators.matcher import matcher_of
from classifier.messages import InputError, gettext_noop
from workbooks.formats.opener import open_book
from workbooks.list_drafts import ListChoices, ListDraft
from workbooks.rubricators import draft_rubricator
from workbooks.rubricators.draft import RubricatorDraft
from workbooks.transitions.reader import KeyDraft, draft_key


def read_rubricator_draft(import_: Import) -> RubricatorDraft:
    with local_copy(import_.upload) as path:
        return draft_rubricator(path, import_.upload.name, ListChoices(**import_.choices))


def read_key_draft(import_: Import) -> KeyDraft:
    old = None if import_.key_column else matcher_of(import_.project.require_rubricator())
    new = matcher_of(import_.rubricator) if import_.rubricator else None
    choices = ListChoices(**import_.choices)
    with (
        local_copy(import_.upload) as path,
        open_book(path, import_.upload.name, choices.encoding, choices.delimiter) as book,
    ):
        return draft_key(book, choices, old, new)


def revise_list(upload: Upload, choices: ListChoices, *, by: User) -> None:
    """Read the file as the user says. Choices that it refuses leave the last preview as it was."""
    import_ = Import.objects.select_related("upload", "project").get(upload=upload)
    if upload.size > READ_AT_ONCE_BYTES:
        start_job(import_, preview_list, states.READ, by=by, choices=choices.to_json())
        return
    import_.choices = choices.to_json()
    draft = _read(import_)
    with transaction.atomic():
        import_.job = None  # its failure, if any, is of no more interest
        _keep(import_, draft, states.REVISE)


@upload_job("preview-list", gettext_noop("Reading the file"), start=states.READ)
def preview_list(run: Run, import_: Import) -> dict[str, Any]:
    import_.choices = run.job.params.get("choices", {})
    return hold_for_answer(run, import_, _read(import_))


def hold_for_answer(run: Run, import_: Import, draft: ListDraft) -> dict[str, Any]:
    with run.step():
        _keep(import_, draft, states.BACK_TO_PREVIEW)
    return {"draft": import_.pk}


def check_ready(import_: Import) -> None:
    (draft,) = import_.preview
    for message in [found["message"] for found in [draft["question"], *draft["problems"]] if found]:
        raise InputError(message["template"], **message["values"])


def _read(import_: Import) -> ListDraft:
    is_key = import_.upload.purpose == Upload.Purpose.KEY
    return read_key_draft(import_) if is_key else read_rubricator_draft(import_)


def _keep(import_: Import, draft: ListDraft, transition: states.Transition) -> None:
    states.move(import_.upload, transition)
    import_.preview = [draft.to_json()]
    import_.save(update_fields=["choices", "preview", "job"])
