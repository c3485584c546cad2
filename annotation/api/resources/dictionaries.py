from typing import Any

from django.core.files import File
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.api.base import FILE, Readable, operation
from annotation.api.fields import IdField, name_of
from annotation.api.resources.jobs import JobSerializer
from annotation.api.resources.projects import NameSerializer
from annotation.api.resources.rubricators import FormatSerializer
from annotation.dictionaries.files import import_file
from annotation.dictionaries.lifecycle import create_dictionary, delete_dictionary, rename_dictionary
from annotation.dictionaries.models import KINDS, Revision, StoredDictionary
from annotation.dictionaries.revisions import restore_revision, save_changes
from annotation.exports.dictionaries import dictionary_file
from annotation.jobs.models import Job
from annotation.projects.dictionary_access import (
    open_dictionary,
    open_owner,
    visible_dictionaries,
)
from annotation.vocabulary.previews import discard_draft
from annotation.vocabulary.usage import request_previews, set_published


class DictionarySerializer(serializers.ModelSerializer):
    size = serializers.IntegerField(default=0, help_text="Saved entries.")

    class Meta:
        model = StoredDictionary
        fields = ["id", "name", "project", "published", "revision", "size", "created_at"]


class RevisionSerializer(serializers.ModelSerializer):
    author = name_of("author")

    class Meta:
        model = Revision
        fields = ["number", "added", "removed", "restores", "author", "created_at"]


class DictionaryFileSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    kind = serializers.ChoiceField(
        list(KINDS), required=False, help_text="For rows that do not show their own."
    )


class NewDictionarySerializer(NameSerializer):
    project = IdField(
        required=False, help_text="Its owner. Only an administrator may leave this out, which publishes it."
    )


class RestoringSerializer(serializers.Serializer):
    number = IdField()


class Dictionaries(Readable):
    """A team reads its own and the published ones; its managers change its own. Models see saved changes."""

    serializer_class = DictionarySerializer

    def objects(self) -> Any:
        return visible_dictionaries(self.user)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if "pk" in kwargs:
            open_dictionary(self.user, int(kwargs["pk"]), changing=self.changing)

    @operation(body=NewDictionarySerializer, returns=DictionarySerializer, status=201)
    def create(self, name: str, project: int | None = None) -> StoredDictionary:
        open_owner(self.user, project)
        return create_dictionary(name, by=self.user, project_id=project)

    @operation(body=NameSerializer, returns=DictionarySerializer)
    def update(self, name: str) -> StoredDictionary:
        rename_dictionary(self.get_object(), name)
        return self.get_object()

    @operation()
    def destroy(self) -> None:
        delete_dictionary(self.get_object())

    @action(
        detail=True, methods=["post"], url_path="import", url_name="import", parser_classes=[MultiPartParser]
    )
    @operation(body=DictionaryFileSerializer, returns=JobSerializer, status=202)
    def import_entries(self, file: File, kind: str = "") -> Job:
        """A file that raises a question or has a faulty row fails its job, and waits among the drafts."""
        return import_file(self.get_object(), file, kind=kind, by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=DictionarySerializer, administrator=True)
    def publish(self) -> StoredDictionary:
        set_published(self.get_object(), True, by=self.user)
        return self.get_object()

    @action(detail=True, methods=["post"])
    @operation(returns=DictionarySerializer, administrator=True)
    def unpublish(self) -> StoredDictionary:
        """Other teams' projects stop using it."""
        set_published(self.get_object(), False, by=self.user)
        return self.get_object()

    @extend_schema(responses={**FILE, 202: JobSerializer})
    @action(detail=True)
    @operation(query=FormatSerializer, returns=FILE)
    def file(self, format: str) -> HttpResponseBase:
        """Over 10,000 entries, the answer is 202 and a job at first. Ask again when it has ended."""
        file = dictionary_file(self.get_object(), format, by=self.user)
        return Response(JobSerializer(file).data, 202) if isinstance(file, Job) else file

    @action(detail=True, methods=["post"], pagination_class=None)
    @operation(returns=JobSerializer, many=True, status=202)
    def preview(self) -> Any:
        """One job for each of your projects that uses it. Its result says what the changes would do."""
        return request_previews(self.get_object(), by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=RevisionSerializer, status=201)
    def save(self) -> Revision:
        """Make a revision of the unsaved changes, and retrain the projects that use the dictionary."""
        return save_changes(self.get_object(), by=self.user)

    @action(detail=True, methods=["post"])
    @operation()
    def discard(self) -> None:
        discard_draft(self.get_object())

    @action(detail=True)
    @operation(returns=RevisionSerializer, many=True)
    def revisions(self) -> Any:
        return self.page(self.get_object().revisions.select_related("author"), RevisionSerializer)

    @action(detail=True, methods=["post"])
    @operation(body=RestoringSerializer, returns=RevisionSerializer, status=201)
    def restore(self, number: int) -> Revision:
        return restore_revision(get_object_or_404(self.get_object().revisions, number=number), by=self.user)
