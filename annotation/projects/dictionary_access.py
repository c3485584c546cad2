"""Who may see, change and use a dictionary. It belongs to one project's team, or to the administrators."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotation.accounts.models import User
from annotation.dictionaries.models import StoredDictionary, StoredEntry
from annotation.dictionaries.search import all_dictionaries
from annotation.projects.access import open_project, role_in, visible_projects
from annotation.projects.models import Project, Role
from annotation.projects.sources import source_of


def visible_dictionaries(user: User) -> QuerySet[StoredDictionary]:
    """The published ones, and those that the user's projects own or use."""
    if user.is_staff:
        return all_dictionaries()
    projects = visible_projects(user).values("pk")
    return all_dictionaries().filter(
        Q(published=True) | Q(project__in=projects) | Q(pk__in=projects.values("dictionaries"))
    )


def usable_dictionaries(project: Project) -> QuerySet[StoredDictionary]:
    """Using one shows it to the project's team. A facet's members are all in its source's team."""
    owners = [project, source_of(project) or project]
    return all_dictionaries().filter(
        Q(published=True) | Q(project__in=owners) | Q(pk__in=project.dictionaries.values("pk"))
    )


def manages(user: User, project: Project | None) -> bool:
    """What no project owns is the administrators'."""
    if user.is_staff or project is None:
        return user.is_staff
    return not project.archived and role_in(project, user) == Role.MANAGER


def managed_projects(user: User) -> list[Project]:
    projects = visible_projects(user).filter(archived=False).order_by("name", "pk")
    return [project for project in projects if manages(user, project)]


def open_dictionary(user: User, dictionary_id: int, *, changing: bool = False) -> StoredDictionary:
    """To a stranger it does not exist."""
    dictionary = get_object_or_404(visible_dictionaries(user), pk=dictionary_id)
    if changing and not manages(user, dictionary.project):
        raise PermissionDenied
    return dictionary


def open_owner(user: User, project_id: int | None) -> Project | None:
    """The project that the user may make a dictionary for; with none, it is for everybody."""
    if project_id is not None:
        return open_project(user, project_id, Role.MANAGER, changing=True)[0]
    if not user.is_staff:
        raise PermissionDenied
    return None


def visible_entries(user: User, dictionary: StoredDictionary) -> QuerySet[StoredEntry]:
    """Unsaved changes are seen only by those who can save them."""
    return dictionary.entries.drafted() if manages(user, dictionary.project) else dictionary.entries.saved()
