from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.password_validation import validate_password
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from annotation.accounts.models import User
from annotation.accounts.throttle import forget_attempts
from classifier.messages import InputError, gettext_noop

access_ended = Signal()
"""Sent with a `user` whose sessions and tokens were ended, for whatever else they have handed out."""


@contextmanager
def as_input_error() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise InputError("%(reasons)s", reasons=" ".join(error.messages)) from error


def namesakes(name: str) -> list[User]:
    """Compared here because SQLite does not fold Cyrillic."""
    folded = User.normalize_username(name).casefold()
    ids = [pk for pk, username in User.objects.values_list("pk", "username") if username.casefold() == folded]
    return list(User.objects.filter(pk__in=ids))


def user_named(name: str) -> User | None:
    """Case matters only between accounts that differ in nothing else."""
    found = namesakes(name)
    return next((user for user in found if len(found) == 1 or user.username == name), None)


def add_user(username: str, password: str, administrator: bool = False) -> User:
    user = User(username=username, is_staff=administrator, is_superuser=administrator)
    with as_input_error():
        user.full_clean(exclude=["password"], validate_unique=False)
    if namesakes(user.username):
        raise InputError(gettext_noop("There is already an account named %(name)s."), name=username)
    set_password(user, password)
    return user


def set_password(user: User, password: str) -> None:
    """Also ends the user's sessions, and lets them try to sign in again at once."""
    with as_input_error():
        validate_password(password, user)
    user.set_password(password)
    user.save()
    forget_attempts(user.username)


@transaction.atomic
def reset_password(user: User, password: str) -> None:
    """For a password that is lost or stolen: nothing that was made with the old one lets anybody in."""
    set_password(user, password)
    end_access(user)


def end_access(user: User) -> None:
    user.tokens.filter(revoked_at=None).update(revoked_at=timezone.now())
    for session in list(Session.objects.filter(expire_date__gt=timezone.now())):
        if session.get_decoded().get(SESSION_KEY) == str(user.pk):
            session.delete()
    access_ended.send(User, user=user)


def set_access(user: User, *, administrator: bool, active: bool) -> None:
    """Accounts are switched off and never deleted, since labels name their authors."""
    with transaction.atomic():
        administrators = User.objects.select_for_update().filter(is_staff=True, is_active=True)
        if list(administrators) == [user] and not (administrator and active):
            raise InputError(gettext_noop("%(name)s is the only administrator."), name=user.username)
        # On the way back too: an account may have been switched off with its sessions and tokens in place.
        if active != user.is_active:
            end_access(user)
        user.is_staff = user.is_superuser = administrator
        user.is_active = active
        user.save(update_fields=["is_staff", "is_superuser", "is_active"])
