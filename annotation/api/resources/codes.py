from collections.abc import Sequence
from typing import Any

from django.db import transaction
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import operation
from annotation.api.fields import code_of
from annotation.api.resources.rubricators import RubricatorResource
from annotation.rubricators.edits import add_code, describe_code, merge_code, move_code, set_retired
from annotation.rubricators.matcher import find_code
from annotation.rubricators.models import Code
from annotation.rubricators.search import search_codes


class CodeSerializer(serializers.ModelSerializer):
    parent: Any = code_of("parent")
    replaced_by = code_of("replaced_by")

    class Meta:
        model = Code
        fields = ["id", "code", "title", "parent", "notes", "attributes", "retired", "replaced_by"]


class NewCodeSerializer(serializers.Serializer):
    code = serializers.CharField()
    title = serializers.CharField(allow_blank=True)
    parent: Any = serializers.CharField(required=False, allow_null=True)
    notes = serializers.CharField(required=False, allow_blank=True)


class CodeChangeSerializer(serializers.Serializer):
    title = serializers.CharField(required=False, allow_blank=True)
    notes = serializers.CharField(required=False, allow_blank=True)
    attributes = serializers.DictField(child=serializers.CharField(allow_blank=True), required=False)
    parent: Any = serializers.CharField(required=False, allow_null=True, help_text="Null makes it a root.")
    retired = serializers.BooleanField(required=False)


class MergeSerializer(serializers.Serializer):
    into = serializers.CharField()


class SearchSerializer(serializers.Serializer):
    q = serializers.CharField(max_length=500, help_text="The start of a code, or words in any form.")


class Codes(RubricatorResource):
    """A rubricator's codes. Projects that use it follow every edit by themselves."""

    serializer_class = CodeSerializer

    def objects(self) -> Any:
        return self.rubricator.codes.select_related("parent", "replaced_by")

    @action(detail=False, pagination_class=None)
    @operation(query=SearchSerializer, returns=CodeSerializer, many=True)
    def search(self, q: str) -> Sequence[Code]:
        found = [node.code for node in search_codes(self.rubricator, q)]
        return sorted(self.objects().filter(code__in=found), key=lambda code: found.index(code.code))

    @operation(body=NewCodeSerializer, returns=CodeSerializer, status=201)
    def create(self, code: str, title: str, parent: str | None = None, notes: str = "") -> Code:
        return add_code(self.rubricator, code, title, parent=self.named(parent), notes=notes, by=self.user)

    @operation(body=CodeChangeSerializer, returns=CodeSerializer)
    @transaction.atomic
    def partial_update(self, retired: bool | None = None, **changes: Any) -> Code:
        """Rename, describe, move, retire or restore a code."""
        code = self.get_object()
        if "parent" in changes:
            move_code(code, self.named(changes.pop("parent")), by=self.user)
        describe_code(code, **{"title": code.title, "notes": code.notes} | changes, by=self.user)
        if retired is not None:
            set_retired(code, retired, by=self.user)
        return self.get_object()

    @action(detail=True, methods=["post"])
    @operation(body=MergeSerializer, returns=CodeSerializer)
    def merge(self, into: str) -> Code:
        """Retire the code in favour of another, which takes over its labels and the codes under it."""
        merge_code(self.get_object(), find_code(self.rubricator, into), by=self.user)
        return self.get_object()

    def named(self, written: str | None) -> Code | None:
        return None if written is None else find_code(self.rubricator, written)
