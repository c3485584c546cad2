"""Which projects use which dictionaries."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from annotation.accounts.models import User
from annotation.dictionaries.lifecycle import create_dictionary
from annotation.dictionaries.models import StoredDictionary
from annotation.dictionaries.search import all_dictionaries
from annotation.jobs.models import Job
from annotation.projects.models import Project
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from annotation.vocabulary.previews import cancel_previews, request_preview
from classifier.text import guess_language

NAMES_TO_GUESS_BY = 500


def projects_using(dictionary: StoredDictionary) -> QuerySet[Project]:
    return dictionary.projects.filter(archived=False, deleted=False, rubricator__isnull=False).order_by(
        "name"
    )


def request_previews(dictionary: StoredDictionary, *, by: User) -> list[Job]:
    return [request_preview(dictionary, project, by=by) for project in projects_using(dictionary)]


def retrain_projects(dictionary: StoredDictionary, by: User | None, **signal: Any) -> None:
    cancel_previews(dictionary)
    for project in projects_using(dictionary):
        bring_up_to_date(project, by)


@transaction.atomic
def working_dictionary(project: Project, *, by: User) -> StoredDictionary:
    """Where the project's new entries go unless another is chosen: its smallest dictionary, or a new one."""
    from classifier.words.glossary import GENERAL_FROM

    own = all_dictionaries().filter(projects=project).filter(size__lt=GENERAL_FROM)
    if smallest := own.order_by("size", "pk").first():
        return smallest
    # Everybody sees a dictionary's name, and only its members may see a project's.
    dictionary = create_dictionary(gettext("Words of project %(number)s") % {"number": project.pk}, by=by)
    project.dictionaries.add(dictionary)
    return dictionary


def language_of(project: Project) -> str:
    if project.language:
        return project.language
    if version := active_version(project):
        return version.language
    return guess_language(list(project.cases.values_list("text__name", flat=True)[:NAMES_TO_GUESS_BY]))
