"""The columns that a project's model reads beside the name."""

from typing import Any

from django.core.files import File
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser

from annotation.api.base import ProjectResource, operation
from annotation.api.parsers import WellFormedJSON
from annotation.api.resources.jobs import JobSerializer
from annotation.api.resources.uploads import UploadSerializer
from annotation.corpora.models import Upload
from annotation.imports.files.uploads import receive_key
from annotation.jobs.models import Job
from annotation.projects.models import Role
from annotation.training.context.columns import drop_key, set_context_columns
from annotation.training.context.overview import context_overview
from annotation.training.context.trial import request_trial
from classifier.context.findings import REMARKS


class FindingSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="`category`, `number` or `text`; empty if no label has it.")
    verdict = serializers.ChoiceField(list(REMARKS))
    used = serializers.BooleanField()
    suggested = serializers.BooleanField(help_text="Whether it is safe, and gets more codes right.")
    gain = serializers.FloatField(
        allow_null=True, help_text="What it alone adds to the share of right codes."
    )


class ProjectColumnSerializer(serializers.Serializer):
    name = serializers.CharField()
    marked = serializers.BooleanField(help_text="Whether it is context.")
    key_name = serializers.CharField(help_text="The file of its transition key, if it has one.")
    finding = FindingSerializer(allow_null=True)


class ContextColumnsSerializer(serializers.Serializer):
    columns = serializers.ListField(child=serializers.CharField(), help_text="These and no others, by name.")


class ColumnKeySerializer(serializers.Serializer):
    column = serializers.CharField(help_text="The name of the column of old codes.")
    file = serializers.FileField(allow_empty_file=True)


class ColumnNameSerializer(serializers.Serializer):
    column = serializers.CharField()


@extend_schema(tags=["context"])
class ContextColumns(ProjectResource):
    readers = Role.MANAGER
    pagination_class = None
    parser_classes = [WellFormedJSON, MultiPartParser]

    @operation(returns=ProjectColumnSerializer, many=True)
    def list(self) -> Any:
        """The other columns of the project's files."""
        return context_overview(self.project)

    @operation(body=ContextColumnsSerializer, returns=ProjectColumnSerializer, many=True)
    def create(self, columns: Any) -> Any:
        """Say which columns are context. A change trains a model."""
        set_context_columns(self.project, columns, by=self.user)
        return context_overview(self.project)

    @action(detail=False, methods=["post"])
    @operation(returns=JobSerializer, status=202)
    def trial(self) -> Job:
        """Try every column on the labels. The list then has a finding for each."""
        return request_trial(self.project, by=self.user)

    @action(detail=False, methods=["post"])
    @operation(body=ColumnKeySerializer, returns=UploadSerializer, status=201)
    def key(self, column: str, file: File) -> Upload:
        """Give a column of old codes its transition key. The column is marked once the key has been read."""
        return receive_key(self.project, file, column, by=self.user)

    @action(detail=False, methods=["post"], url_path="drop-key")
    @operation(body=ColumnNameSerializer)
    def drop_key(self, column: str) -> None:
        drop_key(self.project, column, by=self.user)
