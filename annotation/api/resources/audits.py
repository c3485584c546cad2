from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ProjectResource, Readable, in_address, operation
from annotation.api.fields import IdField, code_of, name_of
from annotation.audits.checks import answer_check, columns_of, next_check
from annotation.audits.models import Audit, Check
from annotation.audits.results import cancel_audit, finish_audit
from annotation.audits.samples import FEWEST_ROWS, MOST_ROWS, USUAL_ROWS, draw_audit
from annotation.projects.models import Role


class AuditSerializer(serializers.ModelSerializer):
    precision = serializers.FloatField(allow_null=True)

    class Meta:
        model = Audit
        fields = [
            "id",
            "state",
            "target",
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


class BlindCheckSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="case.text.name")
    columns = serializers.SerializerMethodField(help_text="A row's other columns, as [header, value] pairs.")

    def get_columns(self, check: Check) -> list[list[str]]:
        return [list(column) for column in columns_of(check)]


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


@in_address("project_id")
class Audits(ProjectResource, Readable):
    """A random sample of `auto` rows, coded again by people who do not see Keta's answer."""

    serializer_class = AuditSerializer
    readers = Role.EXPERT

    def objects(self) -> Any:
        return self.project.audits.all()

    @operation(body=SampleSerializer, returns=AuditSerializer, status=201)
    def create(self, size: int) -> Audit:
        return draw_audit(self.project, size, by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=BlindCheckSerializer, needs=Role.EXPERT)
    def next(self) -> Check | None:
        """The next name to code, or 204 when the audit has ended."""
        audit = self.get_object()
        return next_check(audit, by=self.user) if audit.state == Audit.State.OPEN else None

    @action(detail=True, methods=["post"])
    @operation(body=CheckAnswerSerializer, returns=AuditSerializer, needs=Role.EXPERT)
    def answers(self, check: int, code: str | None) -> Audit:
        answer_check(
            get_object_or_404(self.get_object().checks, pk=check), self.code_or_none(code), by=self.user
        )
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
