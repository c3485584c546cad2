from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ProjectResource, operation
from annotation.api.fields import IdField
from annotation.api.resources.jobs import JobSerializer
from annotation.corpora.models import Upload
from annotation.imports.rubricators.code_changes import start_move
from annotation.imports.rubricators.editions import Passage, Plan, plan_move
from annotation.jobs.models import Job
from annotation.projects.models import Role
from annotation.projects.rubricator_access import open_rubricator
from annotation.rubricators.models import Rubricator


class MoveSerializer(serializers.Serializer):
    rubricator = IdField(help_text="The new edition.")
    key = IdField(required=False, help_text="The upload that holds the transition key.")


class PassageSerializer(serializers.Serializer):
    code = serializers.CharField(source="old.code")
    successors = serializers.SerializerMethodField()
    texts = serializers.IntegerField()

    def get_successors(self, passage: Passage) -> list[str]:
        return [node.code for node in passage.successors]


class PlanSerializer(serializers.Serializer):
    carried = PassageSerializer(many=True)
    split = PassageSerializer(many=True)
    lost = PassageSerializer(many=True)


class Edition(ProjectResource):
    """Moving the project to a new edition of its rubricator."""

    readers = Role.MANAGER

    @action(detail=False)
    @operation(query=MoveSerializer, returns=PlanSerializer)
    def preview(self, **move: Any) -> Plan:
        return plan_move(self.project, *self.edition_and_key(**move))

    @operation(body=MoveSerializer, returns=JobSerializer, status=202)
    def create(self, **move: Any) -> Job:
        return start_move(self.project, *self.edition_and_key(**move), by=self.user)

    def edition_and_key(self, rubricator: int, key: int | None = None) -> tuple[Rubricator, Upload | None]:
        upload = None if key is None else get_object_or_404(Upload, pk=key, import__project=self.project)
        return open_rubricator(self.user, rubricator), upload
