"""A dictionary as a file. A small one is written on request; a large one by a job, once for each revision."""

from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile
from typing import Any
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.http import FileResponse

from annotation.accounts.models import User
from annotation.dictionaries.models import StoredDictionary
from annotation.dictionaries.snapshots import plain_entries
from annotation.exports.downloads import stored_file, written_file
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from classifier.dictionary import Entry
from classifier.messages import gettext_noop
from workbooks.dictionaries import write_dictionary

WRITTEN_AT_ONCE = 10_000
ENTRIES_A_REPORT = 2000


def dictionary_file(dictionary: StoredDictionary, format: str, *, by: User) -> FileResponse | Job:
    """Its saved entries or, until a large one's file is ready, the job that writes it."""
    name, revision = f"{dictionary.name}.{format}", dictionary.revision
    saved = dictionary.entries.at(revision)
    if not saved[WRITTEN_AT_ONCE:].exists():
        return written_file(lambda out: write_dictionary(out, plain_entries(saved), format), name)
    params: dict[str, Any] = {"dictionary": dictionary.pk, "revision": revision, "format": format}
    jobs = exports_of(dictionary, format).filter(params__revision=revision)
    done = jobs.filter(state=Job.State.DONE).last()
    if done and done.result and default_storage.exists(done.result["file"]):
        return stored_file(done.result["file"], name)
    # Only its author can follow a job that has no project.
    return jobs.active().filter(created_by=by).first() or enqueue(export_dictionary, by=by, **params)


def exports_of(dictionary: StoredDictionary, format: str) -> JobQuerySet:
    return Job.objects.of(export_dictionary).filter(params__dictionary=dictionary.pk, params__format=format)


@job_kind("export-dictionary", lane="medium", title=gettext_noop("Writing the file"))
def export_dictionary(run: Run) -> dict[str, Any] | None:
    """No export names the file, so it is pruned as a stray."""
    dictionary = StoredDictionary.objects.filter(pk=run.params["dictionary"]).first()
    if dictionary is None:
        return None
    with TemporaryFile() as out:
        entries = plain_entries(dictionary.entries.at(run.params["revision"]))
        write_dictionary(out, _reported(entries, run), run.params["format"])
        return {"file": default_storage.save(f"exports/{uuid4().hex}", File(out))}


def _reported(entries: Sequence[Entry], run: Run) -> Iterator[Entry]:
    for start in range(0, len(entries), ENTRIES_A_REPORT):
        run.progress(start / len(entries))
        yield from entries[start : start + ENTRIES_A_REPORT]
