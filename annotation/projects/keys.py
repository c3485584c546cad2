"""Keys for spreadsheets and OpenRefine, which can send nothing but an address."""

from django.db.models import QuerySet

from annotation.accounts.models import Token, User
from annotation.accounts.tokens import issue_token
from annotation.projects.access import role_in
from annotation.projects.models import Project, Role


def make_key(project: Project, name: str, *, by: User) -> tuple[Token, str]:
    """It works for as long as its author belongs to the project."""
    return issue_token(by, name, project.pk)


def keys_of(project: Project, user: User) -> QuerySet[Token]:
    """Those that the user may see and revoke: their own or, for a manager, all."""
    keys = Token.objects.filter(project_id=project.pk, revoked_at=None).select_related("user")
    return keys if role_in(project, user) == Role.MANAGER else keys.filter(user=user)
