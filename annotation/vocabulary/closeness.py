"""A word's close words as a project knows them, and what its experts think of them."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING

from django.db.models import Max

from annotation.accounts.models import User
from annotation.dictionaries.snapshots import snapshots
from annotation.labels.examples import training_examples
from annotation.projects.models import Project
from annotation.training.settings import change_settings
from annotation.training.versions.inputs import inputs_of
from annotation.vocabulary.models import Rating
from annotation.vocabulary.usage import language_of
from classifier import methods
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.words.closeness import Closeness, CloseWord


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


def _closeness(project: Project) -> "Closeness":
    """Reading all the labels takes long, so it is done again with each training, not with each decision."""
    inputs = inputs_of(project)
    if trained_at := project.model_versions.aggregate(last=Max("labels_at"))["last"]:
        inputs["actions"] = trained_at
    return _closeness_at(project, json.dumps([project.created_at, inputs], default=str))


@lru_cache(maxsize=2)
def _closeness_at(project: Project, inputs: str) -> "Closeness":
    from classifier.words.closeness import Closeness

    dictionaries = snapshots(project.dictionaries.order_by("id"))
    return Closeness(dictionaries, language_of(project), training_examples(project))
