"""Importing a small file while a large one is on its way into the same corpus."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Corpus, Upload
from annotation.jobs.models import Job
from annotation.jobs.run import UNCHANGED, Run


def may_pass(small: Job, large: Job) -> bool:
    """Not a file that could replace the other's rows, or a download's: that must be counted first."""
    if large.kind != small.kind:
        return False
    uploads = Upload.objects.filter(import__job__in=[small, large], import__project__rubricator__isnull=False)
    by_id = {upload.pk: upload for upload in uploads}
    own, other = (by_id.get(job.params["upload"]) for job in (small, large))
    if own is None or other is None or own.returned:
        return False
    return other.state == Upload.State.STORED or not (has_ids(own) and has_ids(other))


def has_ids(upload: Upload) -> bool:
    return any(layout.id_column for layout in layouts_of(upload))


@contextmanager
def sole_writer(corpus_id: int) -> Iterator[None]:
    """Two imports take turns at each step, or both could open a name's case, or miss each other's rows."""
    with transaction.atomic(savepoint=False):
        Corpus.objects.select_for_update(no_key=True).get(pk=corpus_id)
        yield


@contextmanager
def sole_step(run: Run, corpus_id: int, cursor: Any = UNCHANGED) -> Iterator[None]:
    with run.step(cursor), sole_writer(corpus_id):
        yield
