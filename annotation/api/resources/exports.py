from typing import Any

from django.http import FileResponse
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import FILE, ProjectResource, Readable, operation
from annotation.api.fields import IdField
from annotation.api.resources.selection import SelectionSerializer, selection_of
from annotation.exports.downloads import stored_file
from annotation.exports.models import Export
from annotation.exports.requests import FORMATS, request_coded_file, request_labels
from annotation.projects.models import Role
from annotation.review.models import Report
from annotation.review.reports import request_report
from workbooks.coded.wording import WORDINGS


class ExportSerializer(serializers.ModelSerializer):
    ready = serializers.SerializerMethodField()

    class Meta:
        model = Export
        fields = ["id", "upload", "format", "extras", "wording", "name", "job", "ready", "created_at"]

    def get_ready(self, export: Export | Report) -> bool:
        return bool(export.file)


class NewExportSerializer(serializers.Serializer):
    upload = IdField(
        required=False, help_text="The file to get back coded. Without it: the project's labels."
    )
    format = serializers.ChoiceField(FORMATS, default="xlsx")
    extras = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Such as `keta_path`."
    )
    wording = serializers.ChoiceField(
        WORDINGS, default="", allow_blank=True, help_text="Headers and statuses as words of this language."
    )


class ReportSerializer(ExportSerializer):
    class Meta:
        model = Report
        fields = ["id", "job", "ready", "created_at"]


class Exports(ProjectResource, Readable):
    serializer_class = ExportSerializer

    def objects(self) -> Any:
        return self.project.exports.all()

    @operation(body=NewExportSerializer, returns=ExportSerializer, status=202, needs=Role.VIEWER)
    def create(self, format: str, upload: int | None = None, **columns: Any) -> Export:
        if upload is None:
            return request_labels(self.project, format=format, by=self.user)
        source = self.upload_with(upload)
        return request_coded_file(self.project, source, format=format, **columns, by=self.user)

    @action(detail=True)
    @operation(returns=FILE)
    def file(self) -> FileResponse:
        export = self.get_object()
        return stored_file(export.file, export.name)


class Reports(ProjectResource, Readable):
    """Workbooks for an auditor: each row's code, who gave it, its precedents and its history."""

    serializer_class = ReportSerializer

    def objects(self) -> Any:
        return self.project.reports.all()

    @operation(body=SelectionSerializer, returns=ReportSerializer, status=202, needs=Role.VIEWER)
    def create(self, **filters: Any) -> Report:
        return request_report(self.project, selection_of(self.project, filters), by=self.user)

    @action(detail=True)
    @operation(returns=FILE)
    def file(self) -> FileResponse:
        return stored_file(self.get_object().file, "why.xlsx")
