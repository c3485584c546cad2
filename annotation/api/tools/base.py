from typing import Any

from django.utils.translation import gettext
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.views import APIView

from annotation.accounts.models import Token, User
from annotation.accounts.tokens import find_token
from annotation.projects.access import open_project
from annotation.projects.models import Project, Role


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Any) -> tuple[User, Token]:
        if key := find_token(request.parser_context["kwargs"]["secret"], key=True):
            return key.user, key
        raise AuthenticationFailed(gettext("This key is unknown or revoked."))


class AnyAccept(DefaultContentNegotiation):
    """Spreadsheets and frames ask for types of their own, and get the only one there is."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class ToolView(APIView):
    authentication_classes = [KeyAuthentication]
    content_negotiation_class = AnyAccept
    schema = None
    project: Project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        key: Any = request.auth
        self.project, _ = open_project(key.user, key.project_id, Role.VIEWER)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        # OpenRefine calls from a page of its own. No cookie counts here, so any origin may.
        response["Access-Control-Allow-Origin"] = "*"
        response["Access-Control-Allow-Headers"] = "Content-Type, X-Requested-With"
        response["Cache-Control"] = "no-store"
        return super().finalize_response(request, response, *args, **kwargs)
