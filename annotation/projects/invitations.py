"""Links that bring a person into a project."""

import secrets
from base64 import urlsafe_b64encode
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotation.accounts.models import User
from annotation.accounts.tokens import digest
from annotation.accounts.users import user_named
from annotation.projects.models import Invitation, Membership, Project, Role
from annotation.projects.sources import check_source_allows, source_of
from classifier.messages import InputError, gettext_noop

LIFETIME = timedelta(days=7)


def invite(
    project: Project, role: Role, *, by: User, note: str = "", form_key: str = ""
) -> tuple[Invitation, str]:
    """An invitation and its token, which is not kept. A form that is sent twice gets the same link twice."""
    if source_of(project):
        raise InputError(
            gettext_noop("Invite people to the project that these names belong to, and then add them here.")
        )
    note = note.replace("\0", "").strip()[:200]
    asked = repr((form_key or secrets.token_hex(), project.pk, int(role), by.pk, note))
    token = urlsafe_b64encode(salted_hmac("invitation", asked, algorithm="sha256").digest()[:24]).decode()
    fields = {"project": project, "role": role, "note": note, "author": by}
    invitation, made = Invitation.objects.get_or_create(
        digest=digest(token), defaults=fields | {"expires_at": timezone.now() + LIFETIME}
    )
    if made or Invitation.objects.open().filter(pk=invitation.pk).exists():
        return invitation, token
    return invite(project, role, by=by, note=note)


def find_invitation(token: str) -> Invitation:
    invitation = Invitation.objects.open().select_related("project").filter(digest=digest(token)).first()
    if invitation is None:
        raise _spent()
    return invitation


def joined_with(token: str, user: User) -> Project | None:
    """The project that this person has joined by this very link, and is still in."""
    used = Invitation.objects.filter(digest=digest(token), used_by=user, project__memberships__user=user)
    invitation = used.filter(project__deleted=False).select_related("project").first()
    return invitation.project if invitation else None


def is_used_by(token: str, username: str) -> bool:
    return Invitation.objects.filter(digest=digest(token), used_by=user_named(username) or 0).exists()


def accept_invitation(token: str, *, by: User) -> Project:
    """Join the project. A member whose role is high enough already leaves the link for someone else."""
    invitation = find_invitation(token)
    project = invitation.project
    if project.memberships.filter(user=by, role__gte=invitation.role).exists():
        return project
    check_source_allows(project, by, Role(invitation.role))
    with transaction.atomic():
        if not Invitation.objects.filter(pk=invitation.pk, used_by=None).update(used_by=by):
            raise _spent()
        Membership.objects.update_or_create(project=project, user=by, defaults={"role": invitation.role})
    return project


def revoke_invitation(invitation: Invitation, *, by: User) -> None:
    Invitation.objects.filter(pk=invitation.pk).revoke()


def revoke_invitations_of(user: User, **signal: Any) -> None:
    Invitation.objects.filter(author=user).revoke()


def _spent() -> InputError:
    return InputError(
        gettext_noop("This invitation was used or has expired. Ask the project's manager for a new link.")
    )
