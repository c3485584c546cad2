from typing import Any

from django.core.files import File
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from annotation.api.base import Readable, operation
from annotation.api.resources.dictionaries import DictionaryFileSerializer
from annotation.api.resources.jobs import JobSerializer
from annotation.dictionaries.files import (
    change_draft,
    delete_draft,
    draft_file,
    import_draft,
    reading_of,
    shown_preview,
)
from annotation.dictionaries.models import KINDS, DictionaryDraft, StoredDictionary
from annotation.jobs.models import Job
from annotation.projects.dictionary_access import open_dictionary
from workbooks.dictionaries.fields import COLUMNS
from workbooks.dictionaries.plans import SHAPES


class DictionaryDraftSerializer(serializers.ModelSerializer):
    preview = serializers.SerializerMethodField(help_text="Null until the job has read the file.")
    job = serializers.SerializerMethodField()

    class Meta:
        model = DictionaryDraft
        fields = ["id", "name", "kind", "encoding", "preview", "job", "created_at"]

    def get_preview(self, draft: DictionaryDraft) -> dict[str, Any] | None:
        return shown_preview(draft)

    def get_job(self, draft: DictionaryDraft) -> int | None:
        return job.pk if (job := reading_of(draft)) else None


class DictionarySheetSerializer(serializers.Serializer):
    name = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    shape = serializers.ChoiceField(SHAPES, required=False)
    header_row = serializers.IntegerField(min_value=0, required=False, help_text="0 for none.")
    columns = serializers.DictField(
        child=serializers.ChoiceField(list(COLUMNS), allow_blank=True),
        required=False,
        help_text="Each letter's field. An empty one leaves the column out.",
    )


class DictionaryChoicesSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(KINDS), required=False, allow_blank=True)
    encoding = serializers.CharField(max_length=50, required=False, allow_blank=True)
    sheets = DictionarySheetSerializer(many=True, required=False, help_text="Replaces the earlier choices.")


class DictionaryDrafts(Readable):
    """Files that wait in their preview."""

    serializer_class = DictionaryDraftSerializer
    dictionary: StoredDictionary

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.dictionary = open_dictionary(self.user, int(kwargs["dictionary_id"]), changing=True)

    def objects(self) -> Any:
        return self.dictionary.drafts.all()

    @action(detail=False, methods=["post"], parser_classes=[MultiPartParser])
    @operation(body=DictionaryFileSerializer, returns=DictionaryDraftSerializer, status=201)
    def upload(self, file: File, kind: str = "") -> DictionaryDraft:
        """Preview a file without importing it."""
        return draft_file(self.dictionary, file, kind=kind, by=self.user)

    @operation(body=DictionaryChoicesSerializer, returns=DictionaryDraftSerializer)
    def partial_update(self, **choices: Any) -> DictionaryDraft:
        if "sheets" in choices:
            choices["sheets"] = {sheet.pop("name"): sheet for sheet in choices["sheets"]}
        return change_draft(self.get_object(), by=self.user, **choices)

    @operation()
    def destroy(self) -> None:
        delete_draft(self.get_object())

    @action(detail=True, methods=["post"], url_path="import", url_name="import")
    @operation(returns=JobSerializer, status=202)
    def import_entries(self) -> Job:
        """Import what the preview shows."""
        return import_draft(self.get_object(), by=self.user)
