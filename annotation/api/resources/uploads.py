from functools import cached_property
from typing import Any

from django.core.files import File
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser

from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import IdField, MessageField, name_of
from annotation.api.parsers import WellFormedJSON
from annotation.api.resources.jobs import JobSerializer
from annotation.corpora.books import layouts_of
from annotation.corpora.models import RowError, Upload
from annotation.imports.files.preview import revise_reading
from annotation.imports.files.uploads import (
    WITH_ROWS,
    discard,
    import_list,
    receive_file,
    receive_text,
    uploads_of,
)
from annotation.imports.files.withdrawal import withdraw
from annotation.imports.models import Import, UnlistedCode
from annotation.imports.rows import effects
from annotation.imports.rows.import_job import start_import
from annotation.imports.rubricators.drafts import revise_list
from annotation.imports.unlisted.codes import ADD, BY_KEY, IGNORE, parents_of, settle_unlisted, unlisted_codes
from annotation.imports.unlisted.offers import CodeMeaning, meanings_of
from annotation.jobs.models import Job
from annotation.messages import render_message, store_message
from annotation.projects.archive import as_seen_by
from annotation.projects.rubricator_access import open_rubricator
from workbooks.layouts.layout import Choices
from workbooks.list_drafts import ListChoices, with_messages
from workbooks.rubricators.roles import SHAPES


class ColumnChoicesSerializer(serializers.Serializer):
    """A column is named by its letter or its header; an empty string says that there is none."""

    include = serializers.BooleanField(required=False)
    header_row = serializers.IntegerField(required=False, allow_null=True, min_value=0, max_value=10**7)
    text_columns = serializers.ListField(child=serializers.CharField(), required=False, min_length=1)
    code_column = serializers.CharField(required=False, allow_blank=True, allow_null=True)
    id_column = serializers.CharField(required=False, allow_blank=True, allow_null=True)
    amount_column = serializers.CharField(required=False, allow_blank=True, allow_null=True)
    context_columns = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="The import marks them as the project's context.",
    )
    keep_all = serializers.BooleanField(required=False, help_text="Take totals and headings as items too.")
    level = serializers.IntegerField(
        required=False,
        min_value=0,
        help_text="The items' level in a nested report, from 1; 0 judges each row.",
    )
    kept_rows = serializers.ListField(
        child=serializers.IntegerField(min_value=1),
        required=False,
        help_text="Skipped rows to take as items.",
    )
    left_out_rows = serializers.ListField(
        child=serializers.IntegerField(min_value=1), required=False, help_text="Rows to leave out."
    )
    decimal_mark = serializers.ChoiceField(
        [".", ","], required=False, help_text="Settles amounts such as 1,234."
    )
    sheet = serializers.CharField(required=False, allow_blank=True, help_text="The first, unless given.")


class ReportLevelSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    rows = serializers.IntegerField()
    names = serializers.ListField(child=serializers.CharField(), help_text="The first few.")


class SheetSerializer(ColumnChoicesSerializer):
    levels = ReportLevelSerializer(many=True, help_text="Empty unless the sheet is a nested report.")
    columns = serializers.DictField(child=serializers.CharField(), help_text="Headers by letter.")
    questions = serializers.ListField(child=MessageField(), help_text="What must be chosen before importing.")


class EffectsSerializer(serializers.Serializer):
    same = serializers.IntegerField(help_text="Rows that replace an earlier version of themselves.")
    renamed = serializers.IntegerField(help_text="Rows with an earlier row's id and another name.")
    new = serializers.IntegerField(help_text="The other rows, if the file can replace any.")
    changed = serializers.IntegerField(help_text="Codes that a person changed in a returned workbook.")
    taken_back = serializers.IntegerField(help_text="Changes in an earlier copy that this one lacks.")


class UploadSerializer(serializers.ModelSerializer):
    author = name_of("author")
    state = serializers.SerializerMethodField()
    job = serializers.SerializerMethodField(help_text="The job that is reading or importing it.")
    rubricator = serializers.SerializerMethodField(help_text="What a rubricator's file became.")
    sheets = serializers.SerializerMethodField()
    draft = serializers.SerializerMethodField(help_text="How a rubricator or a transition key is read.")
    effects = serializers.SerializerMethodField(help_text="What importing it does to earlier rows.")

    class Meta:
        model = Upload
        fields = [
            "id",
            "name",
            "purpose",
            "state",
            "size",
            "rows",
            "job",
            "rubricator",
            "sheets",
            "draft",
            "effects",
            "author",
            "created_at",
        ]

    @extend_schema_field(serializers.ChoiceField([s for s in Upload.State.values if s != "stored"]))
    def get_state(self, upload: Upload) -> str:
        state = as_seen_by(self.context["view"].project, upload).state
        return Upload.State.IMPORTING if state == Upload.State.STORED else state

    def get_job(self, upload: Upload) -> int | None:
        return self.import_value(upload, "job")

    def get_rubricator(self, upload: Upload) -> int | None:
        return self.import_value(upload, "rubricator")

    def get_draft(self, upload: Upload) -> dict[str, Any] | None:
        previews = None if upload.purpose in WITH_ROWS else self.import_value(upload, "preview")
        return with_messages(previews[0], render_message) if previews else None

    @extend_schema_field(EffectsSerializer)
    def get_effects(self, upload: Upload) -> Any:
        return EffectsSerializer(effects.Effects(**self.import_value(upload, "effects") or {})._asdict()).data

    def import_value(self, upload: Upload, field: str) -> Any:
        """Of names that another project shares, nothing but the names is shown."""
        own = Import.objects.filter(upload=upload, project=self.context["view"].project)
        return own.values_list(field, flat=True).first()

    @extend_schema_field(SheetSerializer(many=True))
    def get_sheets(self, upload: Upload) -> Any:
        sheets = [
            vars(layout)
            | {
                "columns": dict(layout.columns),
                "questions": [store_message(q.message) for q in layout.questions],
            }
            for layout in layouts_of(upload)
        ]
        return SheetSerializer(sheets, many=True).data


class NewUploadSerializer(serializers.Serializer):
    purpose = serializers.ChoiceField(Upload.Purpose.choices, default=Upload.Purpose.NAMES)
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = serializers.CharField(required=False, help_text="Instead of a file: lines, or a pasted table.")
    edition = IdField(required=False, help_text="For a transition key: the rubricator that it leads to.")


class ListChoicesSerializer(serializers.Serializer):
    sheet = serializers.CharField(required=False, trim_whitespace=False)
    header_row = serializers.IntegerField(required=False, min_value=0, max_value=10**7)
    encoding = serializers.CharField(required=False)
    delimiter = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, max_length=1)
    shape = serializers.ChoiceField(list(SHAPES), required=False)
    language = serializers.CharField(required=False, help_text="Of the titles, if the file has several.")
    columns = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="Roles, by the column's name or letter."
    )


class ReadingSerializer(serializers.Serializer):
    choices = ListChoicesSerializer(
        required=False, help_text="For a rubricator or a transition key. They replace the earlier ones."
    )
    sheets = ColumnChoicesSerializer(many=True, required=False)
    encoding = serializers.CharField(required=False)
    delimiter = serializers.CharField(required=False, allow_blank=True, trim_whitespace=False, max_length=1)


class ImportSerializer(serializers.Serializer):
    trusted = serializers.BooleanField(
        required=False,
        help_text="For names that come with codes: true makes them labels, false only compares.",
    )
    check_doubtful = serializers.BooleanField(
        required=False, help_text="Makes the codes labels, and sends those that Keta doubts to review."
    )
    same_ids = serializers.ChoiceField(
        [effects.ADD, effects.UPDATE],
        required=False,
        help_text="Needed if rows have earlier rows' ids and other names: add them, or replace those.",
    )
    keep_changes = serializers.BooleanField(
        required=False, help_text="For a returned workbook: keep the changes that it would take back."
    )


class RowErrorSerializer(serializers.ModelSerializer):
    message = MessageField()

    class Meta:
        model = RowError
        fields = ["sheet", "row", "message", "expected", "values"]


class OfferSerializer(serializers.Serializer):
    code = serializers.CharField()
    share = serializers.FloatField(help_text="How likely the rows' names make it.")
    by_key = serializers.BooleanField()


class UnlistedCodeSerializer(serializers.ModelSerializer):
    mapped_to = serializers.CharField(source="mapped_to.code", allow_null=True)
    parent_code = serializers.SerializerMethodField(help_text="The code under which it would be added.")
    title = serializers.SerializerMethodField(help_text="Its own, from the file or the transition key.")
    offers = serializers.SerializerMethodField(help_text="Listed codes that it may stand for, best first.")

    class Meta:
        model = UnlistedCode
        fields = [
            "written",
            "rows",
            "example",
            "candidates",
            "mapped_to",
            "ignored",
            "parent_code",
            "title",
            "offers",
        ]

    def get_title(self, code: UnlistedCode) -> str:
        return self.meanings[code.written].title

    @extend_schema_field(OfferSerializer(many=True))
    def get_offers(self, code: UnlistedCode) -> Any:
        return OfferSerializer(self.meanings[code.written].offers, many=True).data

    @cached_property
    def meanings(self) -> dict[str, CodeMeaning]:
        page: Any = self.root.instance
        return meanings_of(self.context["view"].project, page[0].upload, page)

    def get_parent_code(self, code: UnlistedCode) -> str | None:
        return self.parents.get(code.written)

    @cached_property
    def parents(self) -> dict[str, str]:
        """For the whole page at once."""
        page: Any = self.root.instance
        return parents_of(self.context["view"].project.tree(), [code.written for code in page])


class UnlistedRulingSerializer(serializers.Serializer):
    mapped = serializers.DictField(
        child=serializers.CharField(), required=False, help_text="Written: listed code."
    )
    added = serializers.DictField(
        child=serializers.CharField(allow_blank=True),
        required=False,
        help_text="Written: its title. An empty one is taken from the file, if it has one.",
    )
    ignored = serializers.ListField(child=serializers.CharField(), required=False)
    reopened = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Codes whose ruling is taken back."
    )
    rest = serializers.ChoiceField(
        [ADD, IGNORE, BY_KEY],
        required=False,
        help_text="For the other undecided codes. `key` maps those with one successor.",
    )


class Uploads(ProjectResource, Readable):
    """Names and examples wait as a `draft` until you call `import`; a rubricator only if Keta must ask."""

    serializer_class = UploadSerializer
    parser_classes = [WellFormedJSON, MultiPartParser]

    def objects(self) -> Any:
        return uploads_of(self.project).select_related("author")

    @operation(body=NewUploadSerializer, returns=UploadSerializer, status=201)
    def create(
        self, purpose: str, file: File | None = None, text: str = "", edition: int | None = None
    ) -> Upload:
        if file is not None:
            leads_to = None if edition is None else open_rubricator(self.user, edition)
            return receive_file(self.project, file, purpose, edition=leads_to, by=self.user)
        return receive_text(self.project, text, purpose, by=self.user)

    @operation(body=ReadingSerializer, returns=UploadSerializer)
    def partial_update(self, sheets: Any = (), choices: Any = None, **dialect: str) -> Upload:
        """Overrule how a draft is read."""
        upload = self.own_upload()
        if upload.purpose not in WITH_ROWS:
            revise_list(upload, ListChoices(**{**dialect, **(choices or {})}), by=self.user)
            return self.own_upload()
        first = next(iter(upload.sheet_names), "")
        choices = {}
        for chosen in sheets:
            sheet = chosen.pop("sheet", first)
            choices[sheet] = Choices(**chosen)
        revise_reading(upload, choices, **dialect, by=self.user)
        return upload

    @operation()
    def destroy(self) -> None:
        """Discard a file from which nothing was imported."""
        discard(self.own_upload())

    @action(detail=True, methods=["post"], url_path="import", url_name="import")
    @operation(body=ImportSerializer, returns=JobSerializer, status=202)
    def start_import(self, **answers: Any) -> Job:
        if self.own_upload().purpose not in WITH_ROWS:
            return import_list(self.own_upload(), by=self.user)
        return start_import(self.own_upload(), **answers, by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=UploadSerializer, status=202)
    def withdraw(self) -> Upload:
        """Take the file's rows and labels out. People's decisions stay."""
        withdraw(self.project, self.get_object(), by=self.user)
        return self.get_object()

    @action(detail=True, url_path="row-errors")
    @operation(returns=RowErrorSerializer, many=True)
    def row_errors(self) -> Any:
        """Rows that were left out, with the cause. Totals and headings are `expected`."""
        return self.page(self.get_object().row_errors.all(), RowErrorSerializer)

    @action(detail=True, url_path="unlisted-codes")
    @operation(returns=UnlistedCodeSerializer, many=True)
    def unlisted_codes(self) -> Any:
        codes = unlisted_codes(self.project).filter(upload=self.get_object()).select_related("mapped_to")
        return self.page(codes, UnlistedCodeSerializer)

    @unlisted_codes.mapping.post
    @operation(body=UnlistedRulingSerializer, returns=JobSerializer, status=202)
    def settle_unlisted_codes(self, **ruling: Any) -> Job:
        """Rule on the file's unlisted codes. Naming a code again changes its ruling."""
        return settle_unlisted(self.project, self.own_upload(), **ruling, by=self.user).job

    def own_upload(self) -> Upload:
        return get_object_or_404(Upload, pk=self.get_object().pk, import__project=self.project)
