from typing import Any

from django.core.files import File
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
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
from annotation.dictionaries.search import all_dictionaries
from annotation.exports.dictionaries import dictionary_file
from annotation.jobs.models import Job
from annotation.vocabulary.previews import discard_draft
from annotation.vocabulary.usage import request_previews


class DictionarySerializer(serializers.ModelSerializer):
    size = serializers.IntegerField(default=0, help_text="Saved entries.")

    class Meta:
        model = StoredDictionary
        fields = ["id", "name", "revision", "size", "created_at"]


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


class RestoringSerializer(serializers.Serializer):
    number = IdField()


class Dictionaries(Readable):
    """Everybody reads them, and administrators change them. A change reaches models once it is saved."""

    serializer_class = DictionarySerializer

    def objects(self) -> Any:
        return all_dictionaries()

    @operation(body=NameSerializer, returns=DictionarySerializer, status=201, administrator=True)
    def create(self, name: str) -> StoredDictionary:
        return create_dictionary(name, by=self.user)

    @operation(body=NameSerializer, returns=DictionarySerializer, administrator=True)
    def update(self, name: str) -> StoredDictionary:
        rename_dictionary(self.get_object(), name)
        return self.get_object()

    @operation(administrator=True)
    def destroy(self) -> None:
        delete_dictionary(self.get_object())

    @action(
        detail=True, methods=["post"], url_path="import", url_name="import", parser_classes=[MultiPartParser]
    )
    @operation(body=DictionaryFileSerializer, returns=JobSerializer, status=202, administrator=True)
    def import_entries(self, file: File, kind: str = "") -> Job:
        return import_file(self.get_object(), file, kind=kind, by=self.user)

    @extend_schema(responses={**FILE, 202: JobSerializer})
    @action(detail=True)
    @operation(query=FormatSerializer, returns=FILE)
    def file(self, format: str) -> HttpResponseBase:
        """Over 10,000 entries, the answer is 202 and a job at first. Ask again when it has ended."""
        file = dictionary_file(self.get_object(), format, by=self.user)
        return Response(JobSerializer(file).data, 202) if isinstance(file, Job) else file

    @action(detail=True, methods=["post"], pagination_class=None)
    @operation(returns=JobSerializer, many=True, status=202, administrator=True)
    def preview(self) -> Any:
        """One job for each project that uses it. Its result says what the unsaved changes would do."""
        return request_previews(self.get_object(), by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=RevisionSerializer, status=201, administrator=True)
    def save(self) -> Revision:
        """Make a revision of the unsaved changes, and retrain the projects that use the dictionary."""
        return save_changes(self.get_object(), by=self.user)

    @action(detail=True, methods=["post"])
    @operation(administrator=True)
    def discard(self) -> None:
        discard_draft(self.get_object())

    @action(detail=True)
    @operation(returns=RevisionSerializer, many=True)
    def revisions(self) -> Any:
        return self.page(self.get_object().revisions.select_related("author"), RevisionSerializer)

    @action(detail=True, methods=["post"])
    @operation(body=RestoringSerializer, returns=RevisionSerializer, status=201, administrator=True)
    def restore(self, number: int) -> Revision:
        return restore_revision(get_object_or_404(self.get_object().revisions, number=number), by=self.user)
