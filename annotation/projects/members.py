"""Who is in a project, and in which role."""

from django.db import transaction

from annotation.accounts.models import User
from annotation.accounts.users import user_named
from annotation.projects.models import Membership, Project, Role
from annotation.projects.sources import check_source_allows, source_of
from classifier.messages import InputError, gettext_noop


def add_member(project: Project, username: str, role: Role, *, by: User) -> Membership:
    name = username.replace("\0", "").strip()
    user = user_named(name)
    if user is None or not user.is_active:
        raise InputError(
            gettext_noop("There is no user %(name)s. Check the spelling, or send an invitation link."),
            name=name,
        )
    check_source_allows(project, user, role)
    membership, created = Membership.objects.get_or_create(
        project=project, user=user, defaults={"role": role}
    )
    if not created:
        raise InputError(gettext_noop("%(name)s is already in the team."), name=name)
    return membership


def change_role(membership: Membership, role: Role, *, by: User) -> None:
    check_source_allows(membership.project, membership.user, role)
    with transaction.atomic():
        if role < Role.MANAGER:
            _step_down(membership)
        membership.role = role
        membership.save(update_fields=["role"])


def remove_member(membership: Membership, *, by: User) -> None:
    """Their labels stay, under their name. Whoever leaves a source leaves its facets too."""
    project = membership.project
    with transaction.atomic():
        _step_down(membership)
        if source_of(project) is None:
            # Left in place, these would come into force again if the source were deleted.
            facets = project.corpus.projects.exclude(pk=project.pk)
            Membership.objects.filter(project__in=facets, user=membership.user).delete()
        membership.delete()


def _step_down(membership: Membership) -> None:
    project = membership.project
    # Locked, so that two managers cannot demote each other at once.
    managers = project.memberships.select_for_update().filter(role=Role.MANAGER).order_by("pk")
    if [manager.pk for manager in managers] == [membership.pk]:
        raise InputError(gettext_noop("A project needs a manager. Make someone else a manager first."))
    # Their open links would let them back in.
    project.invitations.filter(author=membership.user).revoke()
