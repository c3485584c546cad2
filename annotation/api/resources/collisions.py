from functools import partial
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ID, ProjectResource, operation
from annotation.api.fields import IdField
from annotation.api.pagination import Cursor
from annotation.api.resources.case_serializers import ActionSerializer, CaseSerializer, CodeByIdField
from annotation.labels.models import Action, TwinGroup
from annotation.projects.models import Role
from annotation.review import collisions
from annotation.review.blind import BlindReport, blind_report
from annotation.review.rulings import revision_of, rule_on_twins


class VoiceSerializer(serializers.Serializer):
    who = serializers.CharField()
    time = serializers.DateTimeField()
    votes = serializers.IntegerField()
    case = serializers.IntegerField(source="case.pk")


class SideSerializer(serializers.Serializer):
    code = CodeByIdField(source="code_id", allow_null=True)
    voices = VoiceSerializer(many=True)
    probability = serializers.FloatField(allow_null=True, help_text="Set if the model speaks for this code.")


class RowsApartSerializer(serializers.Serializer):
    code = CodeByIdField(source="code_id", allow_null=True)
    who = serializers.CharField()
    rows = serializers.IntegerField()


class CollisionSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="subject.pk", help_text="The case's id or, for twins, the group's.")
    kind = serializers.ChoiceField(collisions.KINDS)
    rows = serializers.IntegerField(source="subject.affected")
    revision = serializers.SerializerMethodField()
    cases = CaseSerializer(many=True)
    sides = SideSerializer(many=True)
    apart = RowsApartSerializer(
        many=True, help_text="Rows that were decided apart. A ruling leaves them alone."
    )

    def get_revision(self, collision: collisions.Collision) -> int:
        subject = collision.subject
        return revision_of(subject) if isinstance(subject, TwinGroup) else subject.revision


class CollisionFilter(serializers.Serializer):
    kind = serializers.ChoiceField(collisions.KINDS, default=collisions.LABELS)


class TwinRulingSerializer(serializers.Serializer):
    code = serializers.CharField(allow_null=True, help_text="Null rules that each name is right as it is.")
    revision = IdField(required=False)


class AgreementSerializer(serializers.Serializer):
    texts = serializers.IntegerField(source="overall.texts")
    agreed = serializers.IntegerField(source="overall.agreed")
    kappa = serializers.FloatField(source="overall.kappa", allow_null=True)
    waiting = serializers.IntegerField(help_text="Texts with only one of their two answers.")


class MostRowsFirst(Cursor):
    ordering = ("-affected", "-id")  # type: ignore[assignment]
    offset_cutoff = 10**7  # most collisions affect the same few rows, and ties are paged by offset


class Collisions(ProjectResource):
    """Settle `labels` and `disputed` with the case's `ruling`, and `twins` here."""

    readers = Role.EXPERT
    pagination_class = MostRowsFirst

    @operation(query=CollisionFilter, returns=CollisionSerializer, many=True)
    def list(self, kind: str) -> Any:
        subjects = collisions.listed(self.project, kind)
        subjects = subjects if kind == collisions.TWINS else subjects.select_related("text")
        return self.page(
            subjects, CollisionSerializer, shown=partial(collisions.describe, self.project, kind)
        )

    @action(detail=False, methods=["post"], url_path=f"twins/(?P<group_id>{ID})/ruling")
    @operation(body=TwinRulingSerializer, returns=ActionSerializer, status=201, needs=Role.ADJUDICATOR)
    def twins(self, code: str | None, revision: int | None = None) -> Action:
        group = get_object_or_404(self.project.twin_groups, pk=self.kwargs["group_id"])
        return rule_on_twins(group, self.code_or_none(code), by=self.user, seen_revision=revision)

    @action(detail=False)
    @operation(returns=AgreementSerializer)
    def agreement(self) -> BlindReport:
        """How often two people agree on the names that are coded blind."""
        return blind_report(self.project)
