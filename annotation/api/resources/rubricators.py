from typing import Any

from django.http import FileResponse
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request

from annotation.api.base import FILE, Readable, operation
from annotation.api.fields import code_of, name_of
from annotation.api.resources.projects import NameSerializer
from annotation.exports.downloads import rubricator_file
from annotation.exports.requests import FORMATS
from annotation.projects.rubricator_access import open_rubricator, visible_rubricators
from annotation.rubricators.lifecycle import delete_rubricator, rename_rubricator
from annotation.rubricators.models import Edit, Rubricator


class RubricatorSerializer(serializers.ModelSerializer):
    class Meta:
        model = Rubricator
        fields = ["id", "name", "revision", "created_at"]


class EditSerializer(serializers.ModelSerializer):
    code = code_of("code")
    author = name_of("author")

    class Meta:
        model = Edit
        fields = ["code", "kind", "before", "after", "author", "created_at"]


class FormatSerializer(serializers.Serializer):
    format = serializers.ChoiceField(FORMATS, default="xlsx")


class RubricatorResource(Readable):
    """Changing anything takes the right to edit the rubricator."""

    rubricator: Rubricator

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "rubricator_id" in kwargs:
            self.rubricator = open_rubricator(self.user, int(kwargs["rubricator_id"]), changing=self.changing)


class Rubricators(RubricatorResource):
    """To make one, upload its file to a project with the purpose `rubricator`."""

    serializer_class = RubricatorSerializer
    lookup_url_kwarg = "rubricator_id"

    def objects(self) -> Any:
        return visible_rubricators(self.user)

    @operation(body=NameSerializer, returns=RubricatorSerializer)
    def update(self, name: str) -> Rubricator:
        rename_rubricator(self.rubricator, name)
        return self.get_object()

    @operation()
    def destroy(self) -> None:
        delete_rubricator(self.rubricator)

    @action(detail=True)
    @operation(returns=EditSerializer, many=True)
    def history(self) -> Any:
        edits = Edit.objects.filter(code__rubricator=self.get_object()).select_related("code", "author")
        return self.page(edits, EditSerializer)

    @action(detail=True)
    @operation(query=FormatSerializer, returns=FILE)
    def file(self, format: str) -> FileResponse:
        return rubricator_file(self.get_object(), format)
