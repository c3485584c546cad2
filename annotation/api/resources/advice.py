from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.advice.consent import MOST_TOKENS, seek_advice, turn_off, turn_on
from annotation.advice.estimate import Estimate, estimate_for
from annotation.advice.names import advice_counts
from annotation.advice.one_name import ask_about
from annotation.advisers.models import Adviser
from annotation.advisers.store import advice_for, adviser_of, consent_of
from annotation.api.base import ID, ProjectResource, operation
from annotation.api.fields import IdField
from annotation.api.resources.jobs import JobSerializer
from annotation.jobs.models import Job
from annotation.labels.models import Case
from annotation.projects.models import Role
from classifier.adviser.advice import Advice


class ExamSerializer(serializers.Serializer):
    passed = serializers.BooleanField()
    on_labels = serializers.BooleanField(help_text="Otherwise it was on the rubricator's own lines.")
    questions = serializers.IntegerField()
    unusable = serializers.IntegerField()
    adviser_right = serializers.IntegerField()
    own_right = serializers.IntegerField(allow_null=True, help_text="Keta alone.")
    together_right = serializers.IntegerField(allow_null=True)


class AdviceStatusSerializer(serializers.Serializer):
    adviser = serializers.IntegerField(source="adviser_id", default=None, allow_null=True)
    cap = serializers.IntegerField(default=0)
    tokens = serializers.IntegerField(default=0)
    requests = serializers.IntegerField(default=0)
    advised = serializers.IntegerField(default=0)
    unusable = serializers.IntegerField(default=0)
    waiting = serializers.IntegerField(default=0)
    exam = ExamSerializer(allow_null=True)


class ChosenAdviserSerializer(serializers.Serializer):
    adviser = IdField()


class ConsentSerializer(ChosenAdviserSerializer):
    cap = serializers.IntegerField(
        min_value=1, max_value=MOST_TOKENS, help_text="The most tokens that the project may spend in all."
    )


class AdviserQuestionSerializer(serializers.Serializer):
    step = serializers.CharField()
    body = serializers.JSONField()


class AdviceEstimateSerializer(serializers.Serializer):
    names = serializers.IntegerField()
    exam_questions = serializers.IntegerField()
    requests = serializers.IntegerField()
    tokens = serializers.IntegerField()
    cap = serializers.IntegerField(help_text="A cap that should be enough.")
    samples = AdviserQuestionSerializer(many=True)


class AdviceSerializer(serializers.Serializer):
    specific = serializers.CharField()
    broader = serializers.CharField()
    picks = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="Empty if no candidate fits."
    )
    certainty = serializers.CharField()
    unusable = serializers.BooleanField()
    model = serializers.CharField(source="adviser")
    time = serializers.DateTimeField()


@extend_schema(tags=["advice"])
class ProjectAdviser(ProjectResource):
    readers = Role.EXPERT

    @action(detail=False)
    @operation(returns=AdviceStatusSerializer)
    def status(self) -> dict[str, Any]:
        """The adviser in use, its exam and its spend."""
        if (consent := consent_of(self.project)) is None:
            return {}
        counts = advice_counts(self.project, consent.adviser)._asdict() if consent.adviser else {}
        return vars(consent) | counts

    @action(detail=False)
    @operation(query=ChosenAdviserSerializer, returns=AdviceEstimateSerializer, needs=Role.MANAGER)
    def estimate(self, adviser: int) -> Estimate:
        """What would be sent, and what it would take. Nothing is sent."""
        return estimate_for(self.project, get_object_or_404(Adviser, pk=adviser))

    @action(detail=False, methods=["post"])
    @operation(body=ConsentSerializer, returns=JobSerializer, status=202)
    def on(self, adviser: int, cap: int) -> Job:
        """Consent, or change the cap, and start the job that asks."""
        return turn_on(self.project, get_object_or_404(Adviser, pk=adviser), cap, by=self.user)

    @action(detail=False, methods=["post"])
    @operation()
    def off(self) -> None:
        turn_off(self.project, by=self.user)

    @action(detail=False, methods=["post"])
    @operation(returns=JobSerializer, status=202)
    def seek(self) -> Job:
        """Ask about the doubtful names that have no advice yet."""
        return seek_advice(self.project, by=self.user)

    @action(detail=False, url_path=f"cases/(?P<case_id>{ID})")
    @operation(returns=AdviceSerializer)
    def case(self) -> Advice:
        """What the adviser has said about a name."""
        if (advice := advice_for(self._case(), adviser_of(self.project))) is None:
            raise Http404
        return advice

    @action(detail=False, methods=["post"], url_path=f"cases/(?P<case_id>{ID})/ask")
    @operation(returns=AdviceSerializer, needs=Role.EXPERT)
    def ask(self) -> Advice:
        """Ask about one name, and wait up to a minute for the advice."""
        return ask_about(self._case())

    def _case(self) -> Case:
        return get_object_or_404(self.project.cases.select_related("text"), pk=self.kwargs["case_id"])
