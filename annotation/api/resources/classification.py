"""Coding texts on request, and saying why."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.http import Http404
from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.response import Response

from annotation.api.base import ProjectResource, operation
from annotation.api.errors import TooLarge
from annotation.api.fields import TextsField
from annotation.messages import translated
from annotation.projects.models import Project, Role
from annotation.training.predictions.explanations import explain
from annotation.training.predictions.suggestions import suggest, suggest_with_reason
from classifier.prediction import Status
from classifier.records import Record, texts_of
from workbooks.limits import limits

MOST_TEXTS = 10_000


class TextsSerializer(serializers.Serializer):
    texts = TextsField()

    def validate_texts(self, texts: list[str | Record]) -> list[str | Record]:
        if len(texts) > MOST_TEXTS:
            message = gettext(
                "Send at most %(most)s texts at once, or upload them as a file to be coded by a job."
            )
            raise TooLarge(message % {"most": MOST_TEXTS})
        if max(map(len, texts_of(texts)), default=0) > limits().text_length:
            raise TooLarge(
                gettext("A text may have at most %(most)s characters.") % {"most": limits().text_length}
            )
        return texts


class SuggestionSerializer(serializers.Serializer):
    code = serializers.CharField()
    probability = serializers.FloatField()


class PredictionSerializer(serializers.Serializer):
    status = serializers.ChoiceField([status.value for status in Status])
    code = serializers.CharField(allow_null=True)
    title = serializers.CharField(allow_null=True)
    confidence = serializers.FloatField()
    alternatives = serializers.ListField(child=serializers.CharField(), help_text="The next four codes.")
    ancestor = SuggestionSerializer(
        allow_null=True, help_text="A broader code that is sure, if `code` is not."
    )
    rules = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The numbers of those that had a say, the deciding one first.",
    )


class PredictionsSerializer(serializers.Serializer):
    results = PredictionSerializer(many=True, help_text="In the order of the texts.")
    reason = serializers.CharField(allow_null=True, help_text="Why these texts, as a batch, get no `auto`.")


class QuestionSerializer(serializers.Serializer):
    text = serializers.CharField(max_length=limits().text_length)
    code = serializers.CharField(required=False, help_text="The predicted one, unless given.")
    context = serializers.DictField(  # type: ignore[assignment]
        child=serializers.CharField(allow_blank=True, allow_null=True),
        required=False,
        help_text="The row's other cells.",
    )


class WeightedCellSerializer(serializers.Serializer):
    column = serializers.CharField()
    value = serializers.CharField()
    weight = serializers.FloatField()
    examples = serializers.IntegerField(help_text="How many examples have this value.")
    with_code = serializers.IntegerField(help_text="How many of those have the code.")
    by_key = serializers.BooleanField(help_text="A transition key leads from the value to the code.")


class PrecedentSerializer(serializers.Serializer):
    text = serializers.CharField()
    code = serializers.CharField()
    similarity = serializers.FloatField()


class WeightedWordSerializer(serializers.Serializer):
    word = serializers.CharField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    weight = serializers.FloatField()


class ExplanationSerializer(serializers.Serializer):
    code = serializers.CharField()
    precedents = PrecedentSerializer(many=True)
    words = WeightedWordSerializer(many=True)
    title_match = serializers.FloatField(allow_null=True)
    context = WeightedCellSerializer(many=True)  # type: ignore[assignment]
    details = serializers.JSONField()


def results_for(project: Project, texts: Sequence[str | Record]) -> dict[str, Any]:
    predictions, reason = suggest_with_reason(project, texts)
    hierarchy = project.tree().hierarchy
    # Built by hand: a serializer would take longer than the model.
    results = [
        {
            "status": status,
            "code": codes[0] if codes else None,
            "title": hierarchy[codes[0]].title if codes else None,
            "confidence": probabilities[0] if codes else 0.0,
            "alternatives": codes[1:],
            "ancestor": ancestor and {"code": ancestor[0], "probability": ancestor[1]},
            "rules": [int(rule.name) for rule in rules],
        }
        for status, codes, probabilities, ancestor, rules in predictions
    ]
    return {"results": results, "reason": translated(reason) if reason else None}


@extend_schema(tags=["classification"])
class Classification(ProjectResource):
    @action(detail=False, methods=["post"])
    @operation(body=TextsSerializer, returns=PredictionsSerializer, needs=Role.VIEWER)
    def classify(self, texts: list[str | Record]) -> Response:
        """Code up to 10,000 texts with the model in use. Nothing is stored."""
        return Response(results_for(self.project, texts))

    @action(detail=False, methods=["post"])
    @operation(body=QuestionSerializer, returns=ExplanationSerializer, needs=Role.VIEWER)
    def explain(self, text: str, code: str | None = None, context: Any = None) -> dict[str, Any]:
        """The precedents, the words, the context and the title match that speak for a code."""
        record = Record(text, context or {})
        code = self.code_named(code).code if code else suggest(self.project, [record])[0].code
        found = explain(self.project, record, code) if code else None
        if found is None:
            raise Http404
        return asdict(found)
