from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import IdField, code_of, name_of
from annotation.audits.checks import answer_check, cells_to_check, next_check
from annotation.audits.estimates import FileEstimate, estimate_for
from annotation.audits.models import Audit, Check
from annotation.audits.results import cancel_audit, finish_audit
from annotation.audits.samples import FEWEST_ROWS, MOST_ROWS, USUAL_ROWS, draw_audit
from annotation.messages import translated
from annotation.projects.models import Role


class AuditSerializer(serializers.ModelSerializer):
    precision = serializers.FloatField(allow_null=True)

    class Meta:
        model = Audit
        fields = [
            "id",
            "state",
            "target",
            "upload",
            "scope",
            "by_money",
            "population",
            "size",
            "checked",
            "right",
            "precision",
            "low",
            "high",
            "threshold",
            "returned_rows",
            "created_at",
            "finished_at",
        ]


class SampleSerializer(serializers.Serializer):
    size = serializers.IntegerField(min_value=FEWEST_ROWS, max_value=MOST_ROWS, default=USUAL_ROWS)
    upload = IdField(required=False, help_text="One file; all of them unless given.")
    scope = serializers.ChoiceField(Audit.Scope.values, default="auto", help_text="`auto` rows, or all rows.")
    by_money = serializers.BooleanField(default=False, help_text="A row's chance follows its amount.")


class ShareSerializer(serializers.Serializer):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class EstimateSerializer(serializers.Serializer):
    rows = ShareSerializer(allow_null=True, help_text="The share that is right now, with its 95% interval.")
    money = ShareSerializer(allow_null=True)
    decisions = serializers.IntegerField(help_text="About how many more will reach the target.")
    checks = serializers.IntegerField()
    precision = ShareSerializer(allow_null=True, help_text="Of the `auto` rows that were checked.")
    precision_checks = serializers.IntegerField()
    threshold = serializers.FloatField(
        allow_null=True, help_text="The confidence from which a name is `auto`."
    )
    grounds = serializers.SerializerMethodField(help_text="Why, or why not and what would prove it.")

    def get_grounds(self, estimate: FileEstimate) -> str | None:
        return translated(estimate.grounds) if estimate.grounds else None


class Estimates(ProjectResource):
    """How much of a file of names is right now. The id is its upload's."""

    @operation(returns=EstimateSerializer, needs=Role.VIEWER)
    def retrieve(self) -> FileEstimate:
        return estimate_for(self.project, self.upload_with(self.kwargs["pk"]))


class BlindCheckSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="case.text.name")
    columns = serializers.SerializerMethodField(help_text="A row's other columns, as [header, value] pairs.")

    def get_columns(self, check: Check) -> list[list[str]]:
        return [list(column) for column in cells_to_check(check)]


class CheckSerializer(serializers.Serializer):
    name = serializers.CharField(source="case.text.name")
    predicted = code_of("predicted")
    answer = code_of("answer")
    answered_by = name_of("answered_by")
    right = serializers.BooleanField()
    rows = serializers.IntegerField()


class CheckAnswerSerializer(serializers.Serializer):
    check = IdField()
    code = serializers.CharField(allow_null=True, help_text="Null says that no code fits.")


class Audits(ProjectResource, Readable):
    """A round of spot checks: random rows, coded again by people who do not see Keta's answer."""

    serializer_class = AuditSerializer
    readers = Role.EXPERT

    def objects(self) -> Any:
        return self.project.audits.all()

    @operation(body=SampleSerializer, returns=AuditSerializer, status=201)
    def create(self, size: int, scope: str, by_money: bool, upload: int | None = None) -> Audit:
        file = None if upload is None else self.upload_with(upload)
        return draw_audit(self.project, size, by=self.user, upload=file, scope=scope, by_money=by_money)

    @action(detail=True, methods=["post"])
    @operation(returns=BlindCheckSerializer, needs=Role.EXPERT)
    def next(self) -> Check | None:
        """The next name to code, or 204 when the audit has ended."""
        audit = self.get_object()
        return next_check(audit, by=self.user) if audit.state == Audit.State.OPEN else None

    @action(detail=True, methods=["post"])
    @operation(body=CheckAnswerSerializer, returns=AuditSerializer, needs=Role.EXPERT)
    def answers(self, check: int, code: str | None) -> Audit:
        asked = get_object_or_404(self.get_object().checks, pk=check)
        answer_check(asked, self.code_or_none(code), by=self.user)
        return self.get_object()

    @action(detail=True)
    @operation(returns=CheckSerializer, many=True)
    def checks(self) -> Any:
        """Keta's codes beside people's. Empty until the audit has ended."""
        answered = self.get_object().checks.exclude(answered_at=None).exclude(audit__state=Audit.State.OPEN)
        return self.page(
            answered.select_related("case__text", "predicted", "answer", "answered_by"), CheckSerializer
        )

    @action(detail=True, methods=["post"])
    @operation(returns=AuditSerializer)
    def finish(self) -> Audit:
        finish_audit(self.get_object(), by=self.user)
        return self.get_object()

    @action(detail=True, methods=["post"])
    @operation(returns=AuditSerializer)
    def cancel(self) -> Audit:
        cancel_audit(self.get_object(), by=self.user)
        return self.get_object()
