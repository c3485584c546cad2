"""How a case and the actions on it are shown."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.api.fields import code_of, name_of
from annotation.api.resources.classification import SuggestionSerializer
from annotation.labels.models import Action, Case
from annotation.rubricators.trees import tree_of


@extend_schema_field(str)
class CodeByIdField(serializers.Field):
    """Read from the project's tree in memory, which costs no query."""

    def to_representation(self, value: int) -> str | None:
        return codes_by_id(self.context).get(value)


def codes_by_id(context: Any) -> dict[int, str]:
    rubricator = context["view"].project.rubricator
    return tree_of(rubricator).code_of if rubricator else {}


class CaseSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="text.name")
    code = CodeByIdField(source="code_id", allow_null=True)
    suggestions = serializers.SerializerMethodField()
    decided_by = name_of("decision.author")
    model_number = serializers.IntegerField(allow_null=True, read_only=True)

    class Meta:
        model = Case
        fields = [
            "id",
            "name",
            "state",
            "code",
            "confidence",
            "suggestions",
            "rows",
            "amount",
            "model_number",
            "decided_by",
            "revision",
        ]

    @extend_schema_field(SuggestionSerializer(many=True))
    def get_suggestions(self, case: Case) -> list[dict[str, Any]]:
        codes = codes_by_id(self.context)
        return [{"code": codes[pk], "probability": chance} for pk, chance in case.suggestions if pk in codes]


class ActionSerializer(serializers.ModelSerializer):
    author = name_of("author")

    class Meta:
        model = Action
        fields = ["id", "kind", "texts", "author", "undone_by", "created_at"]


class EventSerializer(serializers.Serializer):
    time = serializers.DateTimeField()
    kind = serializers.ChoiceField(["label", "undo", "prediction", "advice", "comment"])
    who = serializers.CharField()
    what = serializers.CharField()
    code = code_of("code")
    detail = serializers.CharField()
    stands = serializers.BooleanField(help_text="Whether it is a label that still counts.")


class RowSerializer(serializers.Serializer):
    item = serializers.IntegerField(source="item.pk")
    upload = serializers.IntegerField(source="item.upload_id")
    row = serializers.IntegerField(source="item.row")
    columns = serializers.ListField(
        source="item.columns", child=serializers.ListField(child=serializers.CharField())
    )
    code = CodeByIdField(source="answer.code_id", allow_null=True)
    status = serializers.CharField(source="answer.status")


class TraitSerializer(serializers.Serializer):
    column = serializers.CharField()
    values = serializers.ListField(child=serializers.CharField())


class GroupSerializer(serializers.Serializer):
    code = CodeByIdField(allow_null=True)
    state = serializers.ChoiceField(Case.State.values)
    items = serializers.ListField(
        child=serializers.IntegerField(), help_text="For the `items` of a decision."
    )
    traits = TraitSerializer(many=True, help_text="The columns that speak for its code.")


class SimilarSerializer(serializers.Serializer):
    case = serializers.IntegerField(source="case_id")
    name = serializers.CharField()
    rows = serializers.IntegerField()
    revision = serializers.IntegerField()
    near_identical = serializers.BooleanField()
