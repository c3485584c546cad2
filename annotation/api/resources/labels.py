from typing import Any

from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import IdField, code_of, name_of
from annotation.api.resources.case_serializers import ActionSerializer
from annotation.labels.models import Action, Label
from annotation.projects.models import Role
from annotation.review.blind import HIDDEN
from annotation.review.bulk import take_back


class LabelSerializer(serializers.ModelSerializer):
    name = serializers.CharField(source="case.text.name")
    code = code_of("code")
    author = name_of("author")
    undone = serializers.SerializerMethodField()

    class Meta:
        model = Label
        fields = [
            "id",
            "case",
            "name",
            "code",
            "source",
            "scope",
            "votes",
            "author",
            "upload",
            "action",
            "supersedes",
            "undone",
            "created_at",
        ]

    def get_undone(self, label: Label) -> bool:
        return label.action.undone_by_id is not None


class LabelFilter(serializers.Serializer):
    case = IdField(required=False)
    source = serializers.ChoiceField(Label.Source.choices, required=False)  # type: ignore[assignment]


class Labels(ProjectResource, Readable):
    """All that people and files have said. To add one, post a case's `decision`; none is ever changed."""

    serializer_class = LabelSerializer

    def objects(self) -> Any:
        labels = Label.objects.in_project(self.project)
        return labels.exclude(HIDDEN).select_related("case__text", "code", "author", "action")

    @operation(query=LabelFilter, returns=LabelSerializer, many=True)
    def list(self, **filters: Any) -> Any:
        return self.page(self.objects().filter(**filters), LabelSerializer)


class Actions(ProjectResource, Readable):
    """One act of a person or an import. Its labels stand or fall together."""

    serializer_class = ActionSerializer

    def objects(self) -> Any:
        return self.project.actions.select_related("author")

    @action(detail=True, methods=["post"])
    @operation(returns=ActionSerializer, needs=Role.EXPERT)
    def undo(self) -> Action:
        take_back(self.get_object(), by=self.user)
        return self.get_object()
