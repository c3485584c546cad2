from typing import Any

from django.core.files import File
from django.http import FileResponse, Http404
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser

from annotation.api.base import FILE, ProjectResource, Readable, operation
from annotation.deliveries.models import Delivery
from annotation.deliveries.tasks import deliver
from annotation.exports.downloads import stored_file
from annotation.exports.requests import FORMATS
from annotation.imports.rows.effects import ADD, UPDATE
from annotation.papers.progress import files_with_progress


class DeliverySerializer(serializers.ModelSerializer):
    state = serializers.ChoiceField(["working", "ready", "failed"])
    message = serializers.CharField(source="last_job.message", default="", help_text="Why it failed.")
    rows = serializers.IntegerField(source="upload.rows")
    row_errors = serializers.SerializerMethodField(help_text="Rows that could not be used.")
    unsettled = serializers.SerializerMethodField(help_text="Rows that wait for a person, once it is ready.")

    class Meta:
        model = Delivery
        fields = ["id", "upload", "state", "message", "rows", "row_errors", "unsettled"]

    def get_row_errors(self, delivery: Delivery) -> int:
        return delivery.upload.row_errors.filter(expected=False).count()

    def get_unsettled(self, delivery: Delivery) -> int | None:
        files = files_with_progress(delivery.project) if delivery.state == "ready" else []
        return next((file.unsettled for file in files if file.upload.pk == delivery.upload_id), None)


class NewDeliverySerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    format = serializers.ChoiceField(FORMATS, default="xlsx", help_text="Of the coded copy.")
    text_columns = serializers.ListField(child=serializers.CharField(), required=False)
    trusted = serializers.BooleanField(default=False, help_text="Take the file's own codes as labels.")
    same_ids = serializers.ChoiceField([ADD, UPDATE], required=False, help_text="As for an upload's import.")


class Deliveries(ProjectResource, Readable):
    """Send a file, wait until its state is `ready`, and fetch the coded copy. Repeating doubles nothing."""

    serializer_class = DeliverySerializer
    parser_classes = [MultiPartParser]

    def objects(self) -> Any:
        return self.project.deliveries.all()

    @operation(body=NewDeliverySerializer, returns=DeliverySerializer, status=202)
    def create(self, file: File, **options: Any) -> Delivery:
        return deliver(self.project, file, by=self.user, **options)

    @action(detail=True)
    @operation(returns=FILE)
    def file(self) -> FileResponse:
        if (export := self.get_object().export) is None:
            raise Http404
        return stored_file(export.file, export.name)
