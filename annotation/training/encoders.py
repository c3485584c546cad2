"""Switching a project's sentence encoder on and off."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from annotation.accounts.models import User
from annotation.jobs.control import cancel_all
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.projects.models import Project
from annotation.training.models import EncoderChoice
from annotation.training.tasks import fetch_encoder
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from classifier.encoder.catalogue import AUTO, Recommendation, recommended_for
from classifier.messages import InputError, gettext_noop
from classifier.methods import name_in
from classifier.text import guess_language

NAMES_READ = 50


def recommendation_for(project: Project) -> Recommendation | None:
    version = active_version(project)
    return recommended_for(project.language or (version.language if version else ""))


def suggestion_for(project: Project) -> Recommendation | None:
    """The encoder to offer unasked: one that suits the names in doubt, if nobody has chosen yet."""
    if project.archived or name_in(project.method) != "default":
        return None
    found = None if EncoderChoice.objects.filter(project=project).exists() else recommendation_for(project)
    if found is None or encoder_jobs(project).exists():
        return None
    # With few examples, the model's language is that of the titles.
    names = list(
        project.cases.filter(state="review", rows__gt=0).values_list("text__name", flat=True)[:NAMES_READ]
    )
    return found if names and (project.language or guess_language(names)) in found.languages else None


def encoder_jobs(project: Project) -> JobQuerySet:
    return Job.objects.of(fetch_encoder).filter(project_id=project.pk).order_by("-id")


@transaction.atomic
def switch_encoder_on(project: Project, name: str = AUTO, *, by: User) -> Job:
    """The project takes it only once it has been fetched and has run, so a failure harms no training."""
    if name_in(project.method) != "default":
        raise InputError(gettext_noop("Only the default method can use an encoder."))
    if name != AUTO and not by.is_staff:
        raise PermissionDenied  # It would have the server read any folder, and run any network.
    if name == AUTO:
        if not (found := recommendation_for(project)):
            raise InputError(gettext_noop("Keta knows of no encoder that helps in this project’s language."))
        name = found.name
    cancel_all(encoder_jobs(project))
    return enqueue(fetch_encoder, by=by, project_id=project.pk, name=name)


def adopt_encoder(project: Project, name: str, run: Run) -> str:
    from classifier.encoder import Encoder

    encoder = Encoder(name)
    encoder.encode([project.name])
    with run.step():
        EncoderChoice.objects.update_or_create(project=project, defaults={"name": encoder.files.name})
        bring_up_to_date(project, run.job.created_by)
    return encoder.files.name


@transaction.atomic
def switch_encoder_off(project: Project, *, by: User) -> None:
    """It also declines the suggestion."""
    cancel_all(encoder_jobs(project))
    was_on = EncoderChoice.name_for(project)
    EncoderChoice.objects.update_or_create(project=project, defaults={"name": ""})
    if was_on:
        bring_up_to_date(project, by)
