"""A word's close words as a project knows them, and what its experts think of them."""

import json
from functools import lru_cache
from hashlib import sha256
from tempfile import TemporaryFile
from typing import TYPE_CHECKING
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import Max

from annotation.accounts.models import User
from annotation.dictionaries.files import FOLDER
from annotation.dictionaries.models import StoredEntry
from annotation.dictionaries.snapshots import snapshots
from annotation.jobs.kinds import job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.labels.examples import training_examples
from annotation.labels.models import Label
from annotation.projects.models import Project, Role
from annotation.training.settings import change_settings
from annotation.training.versions.inputs import inputs_of
from annotation.training.versions.store import language_of
from annotation.vocabulary.models import Rating
from classifier import methods
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.words.closeness import Closeness, CloseWord

READ_AT_ONCE = 1000


def close_words(project: Project, word: str) -> "list[CloseWord]":
    from classifier.words.chains import DEFAULT_DECAY

    return _closeness(project).close_words(word, decay=estimated_decay(project) or DEFAULT_DECAY)


def rate_pair(project: Project, word: str, other: str, closeness: float, *, by: User) -> Rating:
    rating, _ = Rating.objects.update_or_create(
        project=project, word=fold(word), other=fold(other), author=by, defaults={"closeness": closeness}
    )
    return rating


def estimated_decay(project: Project) -> float | None:
    """τ from the experts' ratings, or None until they rate a pair that a chain of two links joins."""
    from classifier.words.closeness import RatedPair

    ratings = [RatedPair(*row) for row in project.ratings.values_list("word", "other", "closeness")]
    return _closeness(project).estimate_decay(ratings) if ratings else None


def adopt_decay(project: Project, *, by: User) -> None:
    """Have the thematic method use the experts' τ instead of tuning its own."""
    decay = estimated_decay(project)
    if not decay or methods.name_in(project.method) != "thematic":
        raise InputError(
            gettext_noop("This needs the thematic method, and a rated pair with a word between them.")
        )
    options = project.method.partition(":")[2]
    change_settings(project, by=by, method=f"thematic:{options},decay={decay:.2f}")


def closeness_job(project: Project, *, by: User) -> Job | None:
    """The job that a page must wait for, if finding the close words would keep it long."""
    key = _key(project)
    if _stored(key) or _is_small(project):
        return None
    latest = Job.objects.of(link_words).filter(params__key=key).last()
    if latest and latest.state != Job.State.DONE:
        return latest
    return enqueue(link_words, by=by, project_id=project.pk, unique_key=f"link-words:{key}", key=key)


@job_kind("link-words", lane="long", title=gettext_noop("Finding close words"), role=Role.VIEWER)
def link_words(run: Run) -> dict[str, str]:
    """Nothing else names its file, so that is pruned as a stray."""
    with TemporaryFile() as file:
        _built(Project.objects.get(pk=run.job.project_id or 0)).save(file)
        return {"file": default_storage.save(f"{FOLDER}/{uuid4().hex}", File(file))}


def _is_small(project: Project) -> bool:
    labels = Label.objects.filter(action__project=project)
    entries = StoredEntry.objects.filter(dictionary__projects=project)
    return not any(rows[READ_AT_ONCE:].exists() for rows in (labels, entries))


def _key(project: Project) -> str:
    """Reading all the labels takes long, so it is done again with each training, not with each decision."""
    inputs = inputs_of(project)
    if trained_at := project.model_versions.aggregate(last=Max("labels_at"))["last"]:
        inputs["actions"] = trained_at
    return sha256(json.dumps([project.pk, project.created_at, inputs], default=str).encode()).hexdigest()


def _stored(key: str) -> str | None:
    done = Job.objects.of(link_words).filter(params__key=key, state=Job.State.DONE).last()
    return (
        done.result["file"] if done and done.result and default_storage.exists(done.result["file"]) else None
    )


def _closeness(project: Project) -> "Closeness":
    return _closeness_at(project, _key(project))


@lru_cache(maxsize=2)
def _closeness_at(project: Project, key: str) -> "Closeness":
    from classifier.words.closeness import Closeness

    if name := _stored(key):
        with default_storage.open(name) as file:
            return Closeness.load(file)
    return _built(project)


def _built(project: Project) -> "Closeness":
    from classifier.words.closeness import Closeness

    dictionaries = snapshots(project.dictionaries.order_by("id"))
    return Closeness(dictionaries, language_of(project), training_examples(project))
