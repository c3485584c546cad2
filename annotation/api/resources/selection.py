"""The filters that choose cases, for a list, the queue, a bulk action or a report."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from annotation.api.fields import IdField
from annotation.imports.files.uploads import uploads_of
from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.review.columns import GIVEN_CODE
from annotation.review.selection import Selection


class SelectionSerializer(serializers.Serializer):
    state = serializers.ListField(
        child=serializers.ChoiceField(Case.State.choices), required=False, source="states"
    )
    search = serializers.CharField(required=False, allow_blank=True, max_length=500)
    branch = serializers.CharField(required=False, allow_blank=True, help_text="A code, with all below it.")
    upload = IdField(required=False, source="upload_id")
    least_percent = serializers.IntegerField(
        required=False, min_value=0, max_value=100, help_text="Of confidence."
    )
    most_percent = serializers.IntegerField(required=False, min_value=0, max_value=100)
    differs = serializers.BooleanField(
        required=False, help_text="Only names whose rows came with another code."
    )
    column = serializers.CharField(
        required=False,
        help_text=f"A header of the files, or `{GIVEN_CODE}` for the code that a row came with.",
    )
    value = serializers.CharField(
        required=False, max_length=300, help_text="Only names with a row that has these words in `column`."
    )


def selection_of(project: Project, filters: dict[str, Any]) -> Selection:
    if "upload_id" in filters:
        get_object_or_404(uploads_of(project), pk=filters["upload_id"])
    return replace(Selection(**filters), states=tuple(filters.get("states", ())))
