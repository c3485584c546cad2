"""A project's model versions: which one is in use, and its model, kept warm."""

import threading
from functools import lru_cache
from typing import TYPE_CHECKING

from django.core.files.storage import default_storage
from django.db import transaction

from annotation.projects.models import Project
from annotation.training.models import ModelVersion
from annotation.training.versions.vectors import encoder_for
from classifier.messages import InputError, gettext_noop
from classifier.text import guess_language

if TYPE_CHECKING:
    from classifier.model import Model

WARM_MODELS = 3
TEXTS_TO_GUESS_BY = 400
_loading = threading.Lock()


def active_version(project: Project) -> ModelVersion | None:
    """The version in use, unless it was trained for a rubricator that the project has left."""
    version = project.model_versions.filter(active=True).defer("report", "curve", "confusions").first()
    return version if version and version.usable else None


def latest_version(project: Project) -> ModelVersion | None:
    return project.model_versions.defer("report", "curve", "confusions").order_by("-number").first()


def language_of(project: Project) -> str:
    """The chosen one, or the model's, or a guess from the first names and titles."""
    version = active_version(project)
    if known := project.language or (version and version.language):
        return known
    names = list(project.cases.values_list("text__name", flat=True)[:TEXTS_TO_GUESS_BY])
    nodes = project.tree().hierarchy.nodes[:TEXTS_TO_GUESS_BY] if project.rubricator else ()
    return guess_language(names + [node.title for node in nodes])


def active_model(project: Project) -> "Model | None":
    """Shared between threads, so leave it unchanged."""
    version = active_version(project)
    return model_or_none(version) if version else None


def model_or_none(version: ModelVersion) -> "Model | None":
    try:
        return model_of(version) if version.file and not version.damaged else None
    except InputError:
        return None


def model_of(version: ModelVersion) -> "Model":
    """A version whose file cannot be read is set aside; if it was in use, a new one is trained."""
    try:
        with _loading:
            return _load(version.file.name, version.project_id, version.inputs.get("encoder"))
    except (InputError, FileNotFoundError) as error:
        from annotation.training.tasks import request, train

        with transaction.atomic():
            ModelVersion.objects.filter(pk=version.pk).update(damaged=True, active=False)
            if version.active:
                request(train, version.project)
        if version.active:
            template = gettext_noop(
                "The file of model version %(number)s is damaged or missing. "
                "Keta is training a new version; no label is lost."
            )
        else:
            template = gettext_noop("The file of model version %(number)s is damaged or missing.")
        raise InputError(template, number=version.number) from error


def make_active(version: ModelVersion) -> None:
    """Call it in a transaction."""
    version.project.lock()
    version.project.model_versions.filter(active=True).update(active=False)
    version.active, version.held_back = True, False
    version.save(update_fields=["active", "held_back"])


def forget_models() -> None:
    _load.cache_clear()


@lru_cache(maxsize=WARM_MODELS)
def _load(name: str, project_id: int, encoder: str | None) -> "Model":
    from classifier.model_file import load

    with default_storage.open(name) as file:
        return load(file, encoder_for(project_id, encoder))
