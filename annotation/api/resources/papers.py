from typing import Any

from django.http import FileResponse
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.pagination import LimitOffsetPagination

from annotation.api.base import FILE, ProjectResource, Readable, operation
from annotation.api.fields import IdField, name_of
from annotation.api.resources.exports import ExportSerializer
from annotation.api.resources.jobs import JobSerializer
from annotation.corpora.models import Upload
from annotation.exports.models import Export
from annotation.jobs.models import Job
from annotation.ledgers.choices import ValueAnswer, ValueQuestion, choose_values
from annotation.ledgers.links import likely_links, link_attribute, links_of
from annotation.ledgers.models import SignOff
from annotation.ledgers.signed_rows import check_not_signed
from annotation.papers.downloads import request_summary
from annotation.papers.headings import is_heading
from annotation.papers.progress import files_with_progress
from annotation.papers.rows import RowsUnder
from annotation.papers.signatures import LONGEST_NOTE, reasons_file, reopen, sign_off
from annotation.papers.statement import Statement, statement_of
from annotation.papers.summary import breakdowns
from annotation.projects.models import Role
from classifier.messages import InputError, gettext_noop


def text_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(allow_blank=True, trim_whitespace=False, **options)


class FileProgressSerializer(serializers.Serializer):
    upload = serializers.IntegerField(source="upload.pk")
    name = serializers.CharField(source="upload.name")
    rows = serializers.IntegerField()
    unsettled = serializers.IntegerField(help_text="Rows that wait for a person.")
    sign_off = serializers.IntegerField(source="sign_off.pk", allow_null=True)


class FigureSerializer(serializers.Serializer):
    where = serializers.DictField(child=text_field(), help_text="As the query of `rows`, it gives them.")
    rows = serializers.IntegerField()
    amount = serializers.FloatField()


class SummaryFiguresSerializer(serializers.Serializer):
    digest = serializers.CharField(help_text="Give it as `seen` to sign off what this summary shows.")
    total = FigureSerializer()
    own_total = serializers.FloatField(allow_null=True, help_text="The total that the file itself states.")
    precision = serializers.ListField(child=serializers.DictField())
    links = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    tables = serializers.DictField(child=FigureSerializer(many=True))


class SummarySerializer(serializers.Serializer):
    outdated = serializers.BooleanField(help_text="If so, wait for `job` and ask again.")
    job = serializers.IntegerField(source="job.pk", allow_null=True)
    sign_off = serializers.IntegerField(source="sign_off.pk", allow_null=True)
    figures = serializers.SerializerMethodField(help_text="Null until they have first been added up.")

    @extend_schema_field(SummaryFiguresSerializer(allow_null=True))
    def get_figures(self, statement: Statement) -> Any:
        if statement.stored is None:
            return None
        tables = breakdowns(statement.ledger, self.context["view"].level)
        figures = {
            "digest": statement.stored.digest,
            "total": statement.total,
            "own_total": statement.own_total and statement.own_total.amount,
            "precision": statement.precision,
            "links": statement.ledger.about["links"],
            "tables": {key: list(table) for key, table in tables.items()},
        }
        return SummaryFiguresSerializer(figures).data


class SummaryLevelSerializer(serializers.Serializer):
    level = serializers.IntegerField(default=0, min_value=0, max_value=100, help_text="0: each code.")


class RowValueSerializer(serializers.Serializer):
    value = text_field()
    written = text_field(help_text="The row's own cell.")
    allowed = text_field(help_text="The code's value, or its list of them.")
    finding = text_field(help_text="`agrees`, `differs`, `blank` (the cell) or `unknown` (the code's value).")
    choice = text_field(help_text="`open` or `made`, if a person must choose.")
    chosen_by = text_field()


class LedgerRowSerializer(serializers.Serializer):
    item = serializers.IntegerField(source="line.answer.item_id")
    case = serializers.IntegerField(source="line.answer.case_id")
    text = serializers.IntegerField(source="line.text_id")
    sheet = text_field()
    row = serializers.IntegerField(source="line.answer.row")
    id = text_field()
    name = text_field()
    amount = serializers.FloatField(source="line.amount", allow_null=True)
    old_code = text_field(source="line.old_code")
    code = text_field()
    status = text_field(source="line.answer.status")
    way = text_field()
    decided_by = text_field(source="line.answer.decided_by")
    values = RowValueSerializer(source="line.values", many=True, help_text="In the order of `links`.")


class LinksSerializer(serializers.Serializer):
    linked = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
    likely = serializers.DictField(child=serializers.CharField(), help_text="Columns that Keta suggests.")


class LinkSerializer(serializers.Serializer):
    attribute = text_field()
    column = text_field(help_text="Its header. Empty: the file has none.")


class ValueChoiceSerializer(serializers.Serializer):
    attribute = text_field()
    text = IdField(help_text="This, `allowed` and `written` are as `rows` gives them.")
    allowed = text_field()
    written = text_field(default="")
    value = text_field(help_text="Empty takes the choice back.")
    seen = text_field(default="", help_text="The earlier choice that this one replaces.")


class ValueChoicesSerializer(serializers.Serializer):
    choices = serializers.ListField(child=ValueChoiceSerializer(), max_length=1000)


class NewSignOffSerializer(serializers.Serializer):
    upload = IdField()
    seen = serializers.CharField(max_length=32, help_text="The summary's `digest`.")
    note = text_field(default="", max_length=LONGEST_NOTE)
    unfinished = serializers.BooleanField(default=False, help_text="Sign although rows or values are open.")


class SignOffSerializer(serializers.ModelSerializer):
    author = name_of("author")
    reopened_by = name_of("reopened_by")

    class Meta:
        model = SignOff
        fields = [
            "id",
            "upload",
            "author",
            "note",
            "created_at",
            "reopened_by",
            "reopened_at",
            "reopened_because",
        ]


class ReopeningSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=LONGEST_NOTE)


class Slices(LimitOffsetPagination):
    default_limit, max_limit = 100, 1000


class Summaries(ProjectResource):
    """A file of names has one, under its own id."""

    pagination_class = Slices

    @operation(query=SummaryLevelSerializer, returns=SummarySerializer)
    def retrieve(self, level: int) -> Statement:
        self.level = level
        return statement_of(self.project, self.upload(), by=self.user, eager=True)

    @action(detail=True)
    @operation(returns=LedgerRowSerializer, many=True)
    def rows(self) -> Any:
        """The dearest first. Give a figure's `where` as the query."""
        statement, query = statement_of(self.project, self.upload(), by=self.user), self.request.query_params
        if statement.stored is None:
            raise InputError(gettext_noop("The file is still being added up. Try again in a moment."))
        where = {name: query[name] for name in query if is_heading(name)}
        return self.page(RowsUnder(statement.ledger, statement.upload, where), LedgerRowSerializer)

    @action(detail=True, methods=["post"])
    @operation(returns=ExportSerializer, status=202, needs=Role.VIEWER)
    def workbook(self) -> Export:
        return request_summary(self.project, self.upload(), by=self.user)

    @action(detail=True)
    @operation(returns=LinksSerializer)
    def links(self) -> dict[str, Any]:
        """Which columns hold the rubricator's attributes."""
        return {"likely": likely_links(self.project, self.upload()), "linked": links_of(self.project)}

    @links.mapping.post
    @operation(body=LinkSerializer)
    def link(self, attribute: str, column: str) -> None:
        link_attribute(self.project, self.upload(), attribute, column)

    @action(detail=True, methods=["post"])
    @operation(body=ValueChoicesSerializer, needs=Role.EXPERT)
    def values(self, choices: list[dict[str, Any]]) -> None:
        """Choose among the several values that rows' codes allow."""
        check_not_signed(self.upload(), self.project)
        answers = [
            ValueAnswer(
                ValueQuestion(c["attribute"], c["text"], c["allowed"], c["written"]), c["value"], c["seen"]
            )
            for c in choices
        ]
        choose_values(self.project, answers, by=self.user)

    def upload(self) -> Upload:
        return self.upload_with(self.kwargs["pk"], purpose=Upload.Purpose.NAMES)


class Progress(ProjectResource):
    pagination_class = Slices

    @operation(returns=FileProgressSerializer, many=True)
    def list(self) -> Any:
        """How far each file of names has come, newest first."""
        return self.page(files_with_progress(self.project), FileProgressSerializer)


class SignOffs(ProjectResource, Readable):
    """A signed file's codes, download and papers are frozen until it is reopened."""

    serializer_class = SignOffSerializer

    def objects(self) -> Any:
        return self.project.sign_offs.select_related("author", "reopened_by")

    @operation(body=NewSignOffSerializer, returns=JobSerializer, status=202)
    def create(self, upload: int, **terms: Any) -> Job:
        file = self.upload_with(upload, purpose=Upload.Purpose.NAMES)
        return sign_off(self.project, file, **terms, by=self.user)

    @action(detail=True, methods=["post"])
    @operation(body=ReopeningSerializer, returns=SignOffSerializer)
    def reopen(self, reason: str) -> SignOff:
        reopen(self.get_object(), reason, by=self.user)
        return self.get_object()

    @action(detail=True)
    @operation(returns=FILE)
    def reasons(self) -> FileResponse:
        return reasons_file(self.get_object())

    @action(detail=True, methods=["post"])
    @operation(returns=ExportSerializer, status=202, needs=Role.VIEWER)
    def summary(self) -> Export:
        signature = self.get_object()
        return request_summary(self.project, signature.upload, signature, by=self.user)
