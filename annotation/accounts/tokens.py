import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone

from annotation.accounts.models import Token, User

USE_RESOLUTION = timedelta(minutes=5)  # so that reading through the API seldom writes


def digest(secret: str) -> str:
    """A fast hash is enough for a long random secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(user: User, name: str, project_id: int | None = None) -> tuple[Token, str]:
    """A new token and its secret, which cannot be shown again."""
    secret = "keta_" + secrets.token_urlsafe(32)
    token = user.tokens.create(name=name, project_id=project_id, digest=digest(secret), hint=secret[:9])
    return token, secret


def revoke_token(token: Token) -> None:
    token.revoked_at = token.revoked_at or timezone.now()
    token.save(update_fields=["revoked_at"])


def find_token(secret: str, *, key: bool = False) -> Token | None:
    """A project's key is never taken for a personal token, nor the reverse."""
    live = Token.objects.filter(revoked_at=None, user__is_active=True, project_id__isnull=not key)
    token = live.select_related("user").filter(digest=digest(secret)).first()
    now = timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at > USE_RESOLUTION):
        token.last_used_at = now
        token.save(update_fields=["last_used_at"])
    return token
