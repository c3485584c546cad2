"""Who may do what in a project. Pages and the API both ask here."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from annotation.accounts.models import User
from annotation.projects.models import Membership, Project, Role
from annotation.projects.sources import role_in_force, with_source_roles


def visible_projects(user: User) -> QuerySet[Project]:
    projects = Project.objects.filter(deleted=False)
    if user.is_staff:
        return projects
    admitted = with_source_roles(Membership.objects.filter(user=user)).filter(source_role__isnull=False)
    return projects.filter(pk__in=admitted.values("project"))


def role_in(project: Project, user: User) -> Role | None:
    if user.is_staff:
        return Role.MANAGER
    own = with_source_roles(Membership.objects.filter(project=project, user=user))
    return next((role_in_force(*roles) for roles in own.values_list("role", "source_role")), None)


def open_project(user: User, project_id: int, needs: Role, *, changing: bool = False) -> tuple[Project, Role]:
    """The project and the user's role in it. To a stranger it does not exist."""
    project = Project.objects.select_related("rubricator").filter(pk=project_id, deleted=False).first()
    if project is None or (role := role_in(project, user)) is None:
        raise Http404
    if role < needs:
        raise PermissionDenied
    if changing:
        project.check_not_archived()
    return project, role
