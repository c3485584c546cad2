"""What the OpenAPI description says of every operation."""

import re
from typing import Any

from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers


class ErrorDetailSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()

    def get_fields(self) -> dict[str, serializers.Field]:
        # Declared here because a serializer has an attribute of this name.
        return super().get_fields() | {"fields": serializers.DictField(required=False)}


class ErrorSerializer(serializers.Serializer):
    error = ErrorDetailSerializer()


class Schema(AutoSchema):
    def get_override_parameters(self) -> list[Any]:
        """Every part of an address that varies is an id."""
        return [
            OpenApiParameter(name, int, OpenApiParameter.PATH) for name in re.findall(r"{(\w+)}", self.path)
        ]

    def get_operation(self, *args: Any, **kwargs: Any) -> Any:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            failure = {"description": "A failure", "content": {"application/json": {"schema": error}}}
            operation["responses"] |= {"4XX": failure, "5XX": failure}
        return operation
