"""Who may see and change a rubricator, which several projects can share."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotation.accounts.models import User
from annotation.projects.access import role_in, visible_projects
from annotation.projects.models import ARCHIVED, Role
from annotation.rubricators.lifecycle import create_rubricator, nodes_of
from annotation.rubricators.models import Rubricator
from classifier.messages import InputError


def visible_rubricators(user: User) -> QuerySet[Rubricator]:
    """The user's own, and those of the user's projects."""
    if user.is_staff:
        return Rubricator.objects.all()
    used = visible_projects(user).values("rubricator")
    return Rubricator.objects.filter(Q(owner=user) | Q(pk__in=used))


def may_edit(rubricator: Rubricator, user: User) -> bool:
    """An edit moves labels in every project that uses the rubricator, so it takes a manager of them all."""
    if user.is_staff:
        return True
    roles = {role_in(project, user) for project in rubricator.projects.filter(deleted=False)}
    return roles == {Role.MANAGER} if roles else rubricator.owner_id == user.pk


def is_archived(rubricator: Rubricator) -> bool:
    """Whether only archived projects use it."""
    return set(rubricator.projects.filter(deleted=False).values_list("archived", flat=True)) == {True}


def open_rubricator(user: User, rubricator_id: int, *, changing: bool = False) -> Rubricator:
    """To a stranger it does not exist."""
    rubricator = get_object_or_404(visible_rubricators(user), pk=rubricator_id)
    if changing and not may_edit(rubricator, user):
        raise PermissionDenied
    if changing and is_archived(rubricator):
        raise InputError(ARCHIVED)
    return rubricator


def editable_version(rubricator: Rubricator, user: User) -> Rubricator:
    """What the user's project may take up: the rubricator itself or, if they can only read it, a copy.

    A project's managers edit its rubricator, so sharing the original would hand them another team's.
    """
    if may_edit(rubricator, user):
        return rubricator
    return create_rubricator(rubricator.name, nodes_of(rubricator), by=user)
