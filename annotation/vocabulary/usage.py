"""Which projects use which dictionaries."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from annotation.accounts.models import User
from annotation.dictionaries.lifecycle import create_dictionary
from annotation.dictionaries.models import KINDS, StoredDictionary
from annotation.dictionaries.search import all_dictionaries
from annotation.jobs.models import Job
from annotation.projects.dictionary_access import manages
from annotation.projects.models import Project
from annotation.projects.sources import source_of
from annotation.training.settings import change_settings
from annotation.training.versions.schedule import bring_up_to_date
from annotation.vocabulary.previews import cancel_previews, request_preview
from classifier import methods


def projects_using(dictionary: StoredDictionary) -> QuerySet[Project]:
    return dictionary.projects.filter(archived=False, deleted=False, rubricator__isnull=False).order_by(
        "name"
    )


def projects_previewed(dictionary: StoredDictionary, user: User) -> list[Project]:
    """A preview shows a project's names, so another team's project has none."""
    return [project for project in projects_using(dictionary) if manages(user, project)]


def request_previews(dictionary: StoredDictionary, *, by: User) -> list[Job]:
    return [request_preview(dictionary, project, by=by) for project in projects_previewed(dictionary, by)]


def retrain_projects(dictionary: StoredDictionary, by: User | None, **signal: Any) -> None:
    cancel_previews(dictionary)
    for project in projects_using(dictionary):
        bring_up_to_date(project, by)


@transaction.atomic
def working_dictionary(project: Project, *, by: User) -> StoredDictionary:
    """The dictionary for the project's new entries: its smallest private one, or a new one."""
    from classifier.words.glossary import GENERAL_FROM

    own = all_dictionaries().filter(project=project, projects=project, published=False, size__lt=GENERAL_FROM)
    if smallest := own.order_by("size", "pk").first():
        return smallest
    name = gettext("Words of project %(number)s") % {"number": project.pk}
    dictionary = create_dictionary(name, by=by, project_id=project.pk)
    project.dictionaries.add(dictionary)
    return dictionary


@transaction.atomic
def set_published(dictionary: StoredDictionary, published: bool, *, by: User) -> None:
    """Other teams' projects stop using a dictionary that is taken back."""
    if not by.is_staff:
        raise PermissionDenied
    dictionary.published = published
    dictionary.save(update_fields=["published"])
    for project in [] if published else borrowers(dictionary):
        change_settings(project, by=by, dictionaries=project.dictionaries.exclude(pk=dictionary.pk))


def borrowers(dictionary: StoredDictionary) -> list[Project]:
    """The working projects of other teams that use it."""
    projects = dictionary.projects.filter(archived=False)
    return [p for p in projects if dictionary.project not in (p, source_of(p) or p)]


def unused_kinds(project: Project) -> list[str]:
    """The kinds of entry that the project's method ignores."""
    used = methods.METHODS[methods.name_in(project.method)].entry_kinds
    return [kind for kind in KINDS if kind not in used]
