"""Changing how a project is coded."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db import transaction

from annotation.accounts.models import User
from annotation.dictionaries.models import StoredDictionary
from annotation.jobs.models import Job
from annotation.labels.blind_answers import release_blind_answers
from annotation.projects.dictionary_access import usable_dictionaries
from annotation.projects.lifecycle import STILL_CHANGING, set_archived
from annotation.projects.models import Project
from annotation.storage.names import tidy_name
from annotation.training.proofs import reopen_proofs
from annotation.training.tasks import apply_decisions, classify, jobs_under_way, request
from annotation.training.versions.inputs import model_is_current
from annotation.training.versions.schedule import bring_up_to_date
from classifier import methods
from classifier.messages import InputError, gettext_noop
from classifier.proof.coarse import check_coarseness
from classifier.text import get_language

LEAST_PRECISION, MOST_PRECISION = 0.5, 0.999
LONGEST_METHOD = 500
SETTINGS = "name", "method", "language", "precision", "coarseness", "blind_share", "auto_retrain"


def settings_of(project: Project) -> dict[str, Any]:
    return {key: getattr(project, key) for key in SETTINGS}


def change_settings(
    project: Project,
    *,
    by: User,
    name: str | None = None,
    method: str | None = None,
    language: str | None = None,
    precision: float | None = None,
    coarseness: str | None = None,
    blind_share: float | None = None,
    auto_retrain: bool | None = None,
    dictionaries: Iterable[StoredDictionary] | None = None,
    seen: Mapping[str, Any] | None = None,
) -> None:
    """Set what is given. A new method, language or dictionary trains a model; a new target needs none.

    `seen` is what the author was shown. A setting that they left alone keeps any change made since.
    """
    if language:
        get_language(language)
    if precision is not None and not LEAST_PRECISION <= precision <= MOST_PRECISION:
        raise InputError(gettext_noop("The precision target must be from 50 to 99.9 per cent."))
    if blind_share is not None and not 0 <= blind_share <= 1:
        raise InputError(gettext_noop("The share that is coded twice must be from 0 to 100 per cent."))
    if coarseness and coarseness != project.coarseness:
        check_coarseness(coarseness, project.tree().hierarchy)
    given = {
        "name": None if name is None else tidy_name(name),
        "method": None if method is None else plain_spec(method),
        "language": language,
        "precision": precision,
        "coarseness": coarseness,
        "blind_share": blind_share,
        "auto_retrain": auto_retrain,
    }
    with transaction.atomic():
        project.refresh_from_db(fields=SETTINGS, from_queryset=Project.objects.select_for_update(no_key=True))
        now = settings_of(project)
        seen = now | dict(seen or {})
        changes = {key: value for key, value in given.items() if value not in (None, now[key], seen[key])}
        if any(seen[key] != now[key] for key in changes):
            raise InputError(
                gettext_noop(
                    "Somebody changed the same setting while you had the page open, so nothing was saved. "
                    "Look at the settings again."
                )
            )
        vars(project).update(changes)
        project.save(update_fields=list(changes))
        if _use_dictionaries(project, dictionaries) or changes.keys() & {"method", "language"}:
            bring_up_to_date(project, by)
        # Also as it is switched on: the answers that counted while it was off must go on counting.
        if "blind_share" in changes and 0 in (blind_share, now["blind_share"]):
            release_blind_answers(project)
        if changes.keys() & {"precision", "coarseness"} and project.rubricator_id:
            reopen_proofs(project)
            request(classify, project, by)


def archive_project(project: Project, *, by: User) -> None:
    """It stays as it is, so its model must first have caught up with what people did or took back."""
    if not project.archived and not model_is_current(project):
        bring_up_to_date(project, by)
    applying = Job.objects.active().of(apply_decisions).filter(project_id=project.pk)
    with transaction.atomic():
        if not project.archived and (jobs_under_way(project) | applying).exists():
            raise InputError(STILL_CHANGING)
        set_archived(project, True, by=by)


@transaction.atomic
def restore_project(project: Project, *, by: User) -> None:
    """Take it out of the archive, and catch up with what changed while it was there."""
    set_archived(project, False, by=by)
    bring_up_to_date(project, by)


def set_least_threshold(project: Project, threshold: float, *, by: User | None) -> None:
    """Below this confidence only spot checks give `auto`, whatever later versions show. 0 lifts the limit."""
    with transaction.atomic():
        project.least_threshold = threshold
        project.save(update_fields=["least_threshold"])
        reopen_proofs(project)
        request(classify, project, by)


def plain_spec(spec: str) -> str:
    """The method with only the options that differ from their defaults, so that equal ones read the same."""
    name, chosen = methods.name_in(spec), methods.create(spec).get_params()
    options = [f"{o.name}={chosen[o.name]}" for o in methods.options_of(name) if chosen[o.name] != o.default]
    plain = f"{name}:{','.join(options)}" if options else name
    if len(plain) > LONGEST_METHOD or "\0" in plain:
        raise InputError(gettext_noop("The method's options are too long, or hold a forbidden character."))
    return plain


def _use_dictionaries(project: Project, dictionaries: Iterable[StoredDictionary] | None) -> bool:
    if dictionaries is None or (wanted := set(dictionaries)) == set(project.dictionaries.all()):
        return False
    if private := wanted - set(usable_dictionaries(project)):
        raise InputError(
            gettext_noop(
                "“%(name)s” is not this project’s dictionary. An administrator must publish it first."
            ),
            name=private.pop().name,
        )
    project.dictionaries.set(wanted)
    return True
