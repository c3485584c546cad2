"""Dictionaries from files."""

import shutil
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage

from annotation.accounts.models import User
from annotation.dictionaries.drafts import insert_entries, unheld
from annotation.dictionaries.models import StoredDictionary
from annotation.dictionaries.revisions import save_changes
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.storage.strays import stray_files
from classifier.dictionary import Kind
from classifier.messages import InputError, gettext_noop
from workbooks.limits import check_file_size

ENTRIES_A_STEP = 1000
FOLDER = "dictionaries"
KEPT = timedelta(days=1)


def import_file(dictionary: StoredDictionary, file: File, *, by: User, kind: str = "") -> Job:
    """Queue the file's entries as unsaved changes; a dictionary's first entries are saved at once."""
    name = Path(file.name or "pasted.txt").name
    check_file_size(name, file.size)
    stored = default_storage.save(f"{FOLDER}/{uuid4().hex}", file)
    return enqueue(
        import_dictionary,
        by=by,
        project_id=dictionary.project_id,
        dictionary=dictionary.pk,
        file=stored,
        name=name,
        entry_kind=kind,
    )


def imports_into(dictionary: StoredDictionary) -> JobQuerySet:
    return Job.objects.of(import_dictionary).filter(params__dictionary=dictionary.pk)


def latest_import(dictionary: StoredDictionary) -> Job | None:
    return imports_into(dictionary).order_by("pk").last()


@job_kind("import-dictionary", title=gettext_noop("Importing a dictionary"))
def import_dictionary(run: Run) -> dict[str, Any]:
    from workbooks.dictionaries import read_dictionary

    dictionary = surviving_dictionary(run.params["dictionary"])
    kind = Kind(run.params["entry_kind"]) if run.params["entry_kind"] else None
    with TemporaryDirectory() as folder, default_storage.open(run.params["file"]) as stored:
        path = Path(folder, "dictionary")
        with path.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        entries = read_dictionary(path, run.params["name"], kind).entries
    # What an interrupted run has added is held already, so resuming needs no cursor.
    new = unheld(dictionary, entries)
    for start in range(0, len(new), ENTRIES_A_STEP):
        run.progress(start / len(new))
        with run.step():
            insert_entries(dictionary, new[start : start + ENTRIES_A_STEP])
    with run.step():
        if (
            dictionary.revision == 0
            and not dictionary.projects.exists()
            and dictionary.entries.unsaved().exists()
        ):
            save_changes(dictionary, by=run.job.created_by)
    return {"entries": len(entries), "added": len(new)}


@job_kind(
    "prune-dictionary-files",
    lane="background",
    title=gettext_noop("Removing imported dictionary files"),
    every=timedelta(days=1),
)
def prune_imported_files(run: Run) -> dict[str, int]:
    """A file is needed only while its import can be tried again."""
    unfinished = Job.objects.of(import_dictionary).exclude(state=Job.State.DONE)
    spent = stray_files(FOLDER, (job.params["file"] for job in unfinished), KEPT)
    for name in spent:
        default_storage.delete(name)
    return {"files": len(spent)}


def surviving_dictionary(dictionary_id: int) -> StoredDictionary:
    """For a job, which may be tried again after its dictionary is gone."""
    if dictionary := StoredDictionary.objects.filter(pk=dictionary_id).first():
        return dictionary
    raise InputError(gettext_noop("The dictionary has been deleted."))
