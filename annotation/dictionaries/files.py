"""Entries from a file: its draft, and its import."""

import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from annotation.accounts.models import User
from annotation.dictionaries.drafts import insert_entries, unheld
from annotation.dictionaries.models import DictionaryDraft, StoredDictionary
from annotation.dictionaries.revisions import save_changes
from annotation.jobs.control import cancel
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.messages import render_message, store_message
from annotation.storage.strays import delete_strays
from classifier.dictionary import Kind
from classifier.messages import InputError, gettext_noop
from workbooks.dictionaries.plans import SheetChoice
from workbooks.dictionaries.preview import SHOWN_UNREAD, dictionary_preview
from workbooks.dictionaries.reader import DictionaryFile, scan_dictionary
from workbooks.limits import check_file_size
from workbooks.list_drafts import with_messages
from workbooks.problems import RowProblems

ENTRIES_A_STEP = 1000
FOLDER = "dictionaries"
KEPT = timedelta(days=1)


def import_file(dictionary: StoredDictionary, file: File, *, by: User, kind: str = "") -> Job:
    """Import it unless it raises a question or has a faulty row. Then the job fails, and leaves a draft."""
    return _request_import(_draft_of(dictionary, file, kind), by=by, seen=False)


@transaction.atomic
def draft_file(dictionary: StoredDictionary, file: File, *, by: User, kind: str = "") -> DictionaryDraft:
    return change_draft(_draft_of(dictionary, file, kind), by=by)


@transaction.atomic
def change_draft(draft: DictionaryDraft, *, by: User, **choices: Any) -> DictionaryDraft:
    """Set its `kind`, `encoding` or `sheets`, and have it read again."""
    _stop_reading(draft)
    vars(draft).update(choices, preview=None)
    draft.save()
    enqueue(read_draft, by=by, project_id=draft.dictionary.project_id, **_params(draft))
    return draft


@transaction.atomic
def import_draft(draft: DictionaryDraft, *, by: User) -> Job:
    """Import what its preview shows, which accepts Keta's guesses."""
    if draft.preview and not draft.preview["entries"]:
        raise InputError(gettext_noop("Read this way, the file holds no entries."))
    unchanged = DictionaryDraft.objects.filter(pk=draft.pk, preview__isnull=False)
    if not draft.preview or not unchanged.delete()[0]:
        raise InputError(gettext_noop("The preview is not ready. Look at it before you import."))
    return _request_import(draft, by=by, seen=True)


@transaction.atomic
def delete_draft(draft: DictionaryDraft) -> None:
    _stop_reading(draft)
    draft.delete()


def reading_of(draft: DictionaryDraft) -> Job | None:
    return Job.objects.of(read_draft).filter(params__file=draft.file).last()


def shown_preview(draft: DictionaryDraft) -> dict[str, Any] | None:
    """In the reader's language."""
    return with_messages(draft.preview, render_message)


def _draft_of(dictionary: StoredDictionary, file: File, kind: str) -> DictionaryDraft:
    name = Path(file.name or "pasted.txt").name
    check_file_size(name, file.size)
    stored = default_storage.save(f"{FOLDER}/{uuid4().hex}", file)
    return DictionaryDraft(dictionary=dictionary, file=stored, name=name, kind=kind)


def _params(draft: DictionaryDraft) -> dict[str, Any]:
    given = {name: getattr(draft, name) for name in ("file", "name", "encoding", "sheets")}
    return given | {"dictionary": draft.dictionary_id, "entry_kind": draft.kind}


def _request_import(draft: DictionaryDraft, *, by: User, seen: bool) -> Job:
    return enqueue(
        import_dictionary, by=by, project_id=draft.dictionary.project_id, seen=seen, **_params(draft)
    )


def _stop_reading(draft: DictionaryDraft) -> None:
    if job := reading_of(draft):
        cancel(job)


def imports_into(dictionary: StoredDictionary) -> JobQuerySet:
    return Job.objects.of(import_dictionary).filter(params__dictionary=dictionary.pk)


def latest_import(dictionary: StoredDictionary) -> Job | None:
    return imports_into(dictionary).order_by("pk").last()


@job_kind("import-dictionary", title=gettext_noop("Importing a dictionary"))
def import_dictionary(run: Run) -> dict[str, Any]:
    """The entries become unsaved changes, but a dictionary's first ones are saved at once."""
    dictionary, author = surviving_dictionary(run.params["dictionary"]), run.job.created_by
    # Nothing else checks the rights of one who tries a job again outside any project.
    if run.job.project_id is None and author and not author.is_staff:
        raise InputError(gettext_noop("Only an administrator can change this dictionary."))
    scanned = _scan(run)
    if not run.params.get("seen"):
        _refuse_doubtful(scanned, dictionary, run)
    entries = scanned.entries
    # What an interrupted run has added is held already, so resuming needs no cursor.
    new = unheld(dictionary, entries)
    for start in range(0, len(new), ENTRIES_A_STEP):
        run.progress(start / len(new))
        with run.step():
            insert_entries(dictionary, new[start : start + ENTRIES_A_STEP])
    with run.step():
        is_new = dictionary.revision == 0 and not dictionary.projects.exists()
        if is_new and dictionary.entries.unsaved().exists():
            save_changes(dictionary, by=run.job.created_by)
    unread = [
        {"sheet": sheet.name, "row": line.row, "reason": str(line.reason)}
        for sheet in scanned.sheets
        for line in sheet.unread[:SHOWN_UNREAD]
    ]
    return {"entries": len(entries), "added": len(new), "unread": len(scanned.unread), "unread_lines": unread}


@job_kind("read-dictionary", title=gettext_noop("Reading a dictionary"))
def read_draft(run: Run) -> None:
    preview = dictionary_preview(_scan(run), store_message)
    choices = {
        "kind": run.params["entry_kind"],
        "encoding": run.params["encoding"],
        "sheets": run.params["sheets"],
    }
    with run.step():
        for draft in DictionaryDraft.objects.select_for_update().filter(file=run.params["file"]):
            # An old job may be tried again after the choices have changed.
            if choices.items() <= vars(draft).items():
                draft.preview = preview
                draft.save()


def _scan(run: Run) -> DictionaryFile:
    params = run.params
    kind = Kind(params["entry_kind"]) if params["entry_kind"] else None
    choices = {name: SheetChoice(**choice) for name, choice in params.get("sheets", {}).items()}
    with TemporaryDirectory() as folder, default_storage.open(params["file"]) as stored:
        path = Path(folder, "dictionary")
        with path.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        return scan_dictionary(path, params["name"], kind, choices, params.get("encoding") or None)


def _refuse_doubtful(scanned: DictionaryFile, dictionary: StoredDictionary, run: Run) -> None:
    try:
        scanned.dictionary()
    except InputError as error:
        draft = {
            "name": scanned.name,
            "kind": run.params["entry_kind"],
            "preview": dictionary_preview(scanned, store_message),
        }
        with run.step():
            dictionary.drafts.get_or_create(file=run.params["file"], defaults=draft)
        raise error.with_first_row() if isinstance(error, RowProblems) else error from None


@job_kind(
    "prune-dictionary-files",
    lane="background",
    title=gettext_noop("Removing imported dictionary files"),
    every=timedelta(days=1),
)
def prune_imported_files(run: Run) -> dict[str, int]:
    """A file is needed only by its draft, or while its import can be tried again."""
    unfinished = Job.objects.of(import_dictionary).exclude(state=Job.State.DONE)
    wanted = [
        *(job.params["file"] for job in unfinished),
        *DictionaryDraft.objects.values_list("file", flat=True),
    ]
    return {"files": delete_strays(FOLDER, wanted, KEPT)}


def surviving_dictionary(dictionary_id: int) -> StoredDictionary:
    """For a job, which may be tried again after its dictionary is gone."""
    if dictionary := StoredDictionary.objects.filter(pk=dictionary_id).first():
        return dictionary
    raise InputError(gettext_noop("The dictionary has been deleted."))
