"""Links that bring a person into a project."""

import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from annotation.accounts.models import User
from annotation.accounts.tokens import digest
from annotation.projects.models import Invitation, Membership, Project, Role
from annotation.projects.sources import check_source_allows, source_of
from classifier.messages import InputError, gettext_noop

LIFETIME = timedelta(days=7)


def invite(project: Project, role: Role, *, by: User, note: str = "") -> tuple[Invitation, str]:
    """An invitation and its token, which cannot be shown again."""
    if source_of(project):
        raise InputError(
            gettext_noop("Invite people to the project that these names belong to, and then add them here.")
        )
    token = secrets.token_urlsafe(24)
    invitation = Invitation.objects.create(
        project=project,
        role=role,
        digest=digest(token),
        note=note.replace("\0", "").strip()[:200],
        author=by,
        expires_at=timezone.now() + LIFETIME,
    )
    return invitation, token


def find_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.open().select_related("project").filter(digest=digest(token)).first()
    if invitation is None:
        raise _spent()
    return invitation


def accept_invitation(token: str, *, by: User) -> Project:
    """Join the project. A member whose role is high enough already leaves the link for someone else."""
    invitation = find_invitation(token)
    project = invitation.project
    if project.memberships.filter(user=by, role__gte=invitation.role).exists():
        return project
    check_source_allows(project, by, Role(invitation.role))
    with transaction.atomic():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise _spent()
        Membership.objects.update_or_create(project=project, user=by, defaults={"role": invitation.role})
    return project


def revoke_invitation(invitation: Invitation, *, by: User) -> None:
    invitation.delete()


def revoke_invitations_of(user: User, **signal: Any) -> None:
    Invitation.objects.filter(author=user).delete()


def _spent() -> InputError:
    return InputError(
        gettext_noop("This invitation was used or has expired. Ask the project's manager for a new link.")
    )
