from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import IdField, RoleField, ShareField
from annotation.api.resources.jobs import JobSerializer
from annotation.imports.demo import create_demo
from annotation.imports.facets import add_facet
from annotation.imports.next_project import start_from
from annotation.imports.rubricators.first_rubricator import use_rubricator
from annotation.jobs.models import Job
from annotation.labels.totals import totals_by_state
from annotation.projects.access import role_in, visible_projects
from annotation.projects.deletion import delete_project
from annotation.projects.dictionary_access import open_dictionary
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Project, Role
from annotation.projects.rubricator_access import open_rubricator
from annotation.training.settings import (
    archive_project,
    change_settings,
    restore_project,
    set_least_threshold,
)
from classifier.text import LANGUAGES


class TotalsSerializer(serializers.Serializer):
    texts = serializers.IntegerField()
    rows = serializers.IntegerField()
    amount = serializers.FloatField()


class ProjectSerializer(serializers.ModelSerializer):
    role = serializers.SerializerMethodField()
    busy = serializers.SerializerMethodField(help_text="Whether any of its jobs has not ended.")
    totals = serializers.SerializerMethodField(help_text="By the state of the case.")

    class Meta:
        model = Project
        fields = [
            "id",
            "name",
            "corpus",
            "rubricator",
            "dictionaries",
            "method",
            "language",
            "precision",
            "coarseness",
            "least_threshold",
            "blind_share",
            "auto_retrain",
            "archived",
            "created_at",
            "role",
            "busy",
            "totals",
        ]

    @extend_schema_field(RoleField())
    def get_role(self, project: Project) -> str:
        return RoleField().to_representation(role_in(project, self.context["request"].user))

    def get_busy(self, project: Project) -> bool:
        return Job.objects.active().filter(project_id=project.pk).exists()

    @extend_schema_field(serializers.DictField(child=TotalsSerializer()))
    def get_totals(self, project: Project) -> dict[str, Any]:
        return {state: totals._asdict() for state, totals in totals_by_state(project).items()}


class NameSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=200)


class ProjectSettingsSerializer(NameSerializer):
    rubricator = IdField(required=False, help_text="For a project that has none yet.")
    dictionaries = serializers.ListField(child=IdField(), required=False, max_length=100)
    method = serializers.CharField(required=False, help_text="Such as `kelm:kernel=rbf,features=2000`.")
    language = serializers.ChoiceField(
        list(LANGUAGES), required=False, allow_blank=True, help_text="Empty: guessed."
    )
    precision = ShareField(required=False)
    coarseness = serializers.CharField(
        required=False, allow_blank=True, max_length=300, help_text="`level:3`, `attribute:NAME` or empty."
    )
    blind_share = ShareField(required=False)
    auto_retrain = serializers.BooleanField(required=False)


class ProjectChangeSerializer(ProjectSettingsSerializer):
    name = serializers.CharField(max_length=200, required=False)


@extend_schema(tags=["projects"])
class Projects(ProjectResource, Readable):
    serializer_class = ProjectSerializer
    lookup_url_kwarg = "project_id"

    def objects(self) -> Any:
        return visible_projects(self.user).prefetch_related("dictionaries")

    @operation(body=ProjectSettingsSerializer, returns=ProjectSerializer, status=201)
    @transaction.atomic
    def create(self, name: str, **settings: Any) -> Project:
        return self.configured(create_project(name, by=self.user), **settings)

    @operation(body=ProjectChangeSerializer, returns=ProjectSerializer)
    @transaction.atomic
    def partial_update(self, **settings: Any) -> Project:
        return self.configured(self.project, **settings)

    @operation(query=NameSerializer, returns=JobSerializer, status=202, even_archived=True)
    def destroy(self, name: str) -> Job:
        """Delete the project with all its labels. Its name must be given as confirmation."""
        return delete_project(self.project, name, by=self.user)

    @action(detail=False, methods=["post"])
    @operation(returns=ProjectSerializer, status=201)
    def demo(self) -> Project:
        return create_demo(by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=ProjectSerializer, even_archived=True)
    def archive(self) -> Project:
        archive_project(self.project, by=self.user)
        return self.project

    @action(detail=True, methods=["post"])
    @operation(returns=ProjectSerializer, even_archived=True)
    def restore(self) -> Project:
        restore_project(self.project, by=self.user)
        return self.project

    @action(detail=True, methods=["post"])
    @operation(body=NameSerializer, returns=ProjectSerializer, status=201)
    def facets(self, name: str) -> Project:
        """A second project on the same corpus, to code its names to another rubricator."""
        return add_facet(self.project, name, by=self.user)

    @action(detail=True, methods=["post"], url_path="next", url_name="next")
    @operation(body=NameSerializer, returns=ProjectSerializer, status=201, even_archived=True)
    def next_project(self, name: str) -> Project:
        """A new project with this one's rubricator, labels, rules, dictionaries, settings and team."""
        return start_from(self.project, name, by=self.user)

    @action(detail=True, methods=["post"], url_path="lift-threshold")
    @operation(returns=ProjectSerializer, needs=Role.MANAGER)
    def lift_threshold(self) -> Project:
        """Take back the stricter threshold that a missed audit has set."""
        set_least_threshold(self.project, 0, by=self.user)
        return self.project

    def configured(self, project: Project, rubricator: int | None = None, **settings: Any) -> Project:
        if "dictionaries" in settings:
            settings["dictionaries"] = [open_dictionary(self.user, pk) for pk in settings["dictionaries"]]
        change_settings(project, by=self.user, **settings)
        if rubricator is not None and rubricator != project.rubricator_id:
            use_rubricator(project, open_rubricator(self.user, rubricator), by=self.user)
        return project
