"""What the resources share: who may call an operation, and how its input and output are described."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, viewsets
from rest_framework.pagination import CursorPagination
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer, Serializer

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.imports.files.uploads import uploads_of
from annotation.projects.access import open_project
from annotation.projects.models import Project, Role
from annotation.rubricators.matcher import find_code
from annotation.rubricators.models import Code

ID = "[0-9]{1,18}"
FILE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}

Handler = Callable[..., Any]


def operation(
    *,
    body: type[BaseSerializer] | None = None,
    query: type[Serializer] | None = None,
    returns: Any = None,
    many: bool = False,
    status: int = 200,
    needs: Role | None = None,
    administrator: bool = False,
    even_archived: bool = False,
) -> Callable[[Handler], Handler]:
    """Call the method with its validated input as keywords, and answer with its serialized result.

    A result of None is answered with 204, and a ready response as it is.
    """

    def decorate(method: Handler) -> Handler:
        @wraps(method)
        def handler(view: "Resource", request: Request, **address: Any) -> HttpResponseBase:
            if administrator and not view.user.is_staff:
                raise PermissionDenied
            result = method(view, **validated(body, request.data), **validated(query, request.query_params))
            if isinstance(result, HttpResponseBase):
                return result
            if result is None:
                return Response(status=204)
            return Response(returns(result, many=many, context=view.get_serializer_context()).data, status)

        vars(handler).update(needs=needs, even_archived=even_archived)
        responses = FILE if returns is FILE else {status: returns(many=many)} if returns else {204: None}
        extend_schema(request=body, parameters=[query] if query else [], responses=responses)(handler)
        vars(handler)["described_by"] = vars(handler)["kwargs"]["schema"]
        return handler

    return decorate


def validated(serializer: type[BaseSerializer] | None, data: Any) -> dict[str, Any]:
    if serializer is None:
        return {}
    given = serializer(data=data)
    given.is_valid(raise_exception=True)
    return given.validated_data


class NoInputSerializer(Serializer):
    pass


class Resource(viewsets.GenericViewSet):
    lookup_value_regex = ID
    serializer_class: Any = NoInputSerializer

    def __init_subclass__(cls) -> None:
        # @action replaces a method's `kwargs`, where @operation has left its description.
        for handler in vars(cls).values():
            if hasattr(handler, "described_by"):
                handler.kwargs.setdefault("schema", handler.described_by)

    @property
    def user(self) -> User:
        assert isinstance(self.request.user, User)
        return self.request.user

    @property
    def changing(self) -> bool:
        return self.request.method not in SAFE_METHODS

    def page(
        self, objects: Any, serializer: type[BaseSerializer], by: str = "", shown: Handler = list
    ) -> Response:
        """`shown` turns one page of the objects into what the serializer reads."""
        if by and isinstance(self.paginator, CursorPagination):
            self.paginator.ordering = by
        page = shown(self.paginate_queryset(objects))
        return self.get_paginated_response(
            serializer(page, many=True, context=self.get_serializer_context()).data
        )


class Readable(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    def get_queryset(self) -> Any:
        # The schema is generated with no request, and needs only the model.
        if getattr(self, "swagger_fake_view", False):
            return self.serializer_class.Meta.model.objects.none()
        return self.objects()

    def objects(self) -> Any:
        """All that this user may reach here."""
        raise NotImplementedError


class ProjectResource(Resource):
    """Lives under a project. Unless an operation says otherwise, only managers change anything."""

    readers = Role.VIEWER
    project: Project
    role: Role

    @classmethod
    def role_needed(cls, action: str, method: str) -> Role:
        declared = getattr(getattr(cls, action, None), "needs", None)
        return declared or (cls.readers if method in SAFE_METHODS else Role.MANAGER)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "project_id" not in kwargs:
            return
        action, method = self.action or "", request.method or ""
        needs = self.role_needed(action, method)
        even_archived = getattr(getattr(self, action, None), "even_archived", False)
        changing = self.changing and needs > Role.VIEWER and not even_archived
        self.project, self.role = open_project(self.user, int(kwargs["project_id"]), needs, changing=changing)

    def upload_with(self, pk: int, **filters: Any) -> Upload:
        return get_object_or_404(uploads_of(self.project), pk=pk, **filters)

    def code_named(self, written: str) -> Code:
        return find_code(self.project.require_rubricator(), written)

    def code_or_none(self, written: str | None) -> Code | None:
        return None if written is None else self.code_named(written)
