from typing import Any

from django.http import FileResponse
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import FILE, ProjectResource, Readable, operation
from annotation.api.resources.projects import ProjectSerializer
from annotation.experiments.lifecycle import MOST_METHODS, adopt_method, delete_experiment, start_experiment
from annotation.experiments.models import Experiment
from annotation.experiments.workbook import report_workbook
from annotation.exports.downloads import attachment
from annotation.projects.models import Project, Role


class ExperimentSerializer(serializers.ModelSerializer):
    class Meta:
        model = Experiment
        fields = [
            "id",
            "methods",
            "protocol",
            "group_column",
            "job",
            "best",
            "accuracy",
            "report",
            "created_at",
            "finished_at",
        ]


class NewExperimentSerializer(serializers.Serializer):
    methods = serializers.ListField(
        child=serializers.CharField(),
        max_length=MOST_METHODS,
        help_text="Those that differ in one option make a curve.",
    )
    folds = serializers.IntegerField(required=False)
    repeats = serializers.IntegerField(required=False, help_text="Random halves, instead of folds.")
    group_column = serializers.CharField(required=False)
    level = serializers.IntegerField(required=False, min_value=1, max_value=100)
    scoring = serializers.ChoiceField(["soft", "strict"], required=False)
    seed = serializers.IntegerField(required=False, min_value=0, max_value=2**31)


class AdoptionSerializer(serializers.Serializer):
    method = serializers.CharField(required=False, help_text="The best one, unless given.")


class Experiments(ProjectResource, Readable):
    serializer_class = ExperimentSerializer

    def objects(self) -> Any:
        return self.project.experiments.all()

    @operation(body=NewExperimentSerializer, returns=ExperimentSerializer, status=202, needs=Role.ADJUDICATOR)
    def create(self, **plan: Any) -> Experiment:
        return start_experiment(self.project, **plan, by=self.user)

    @operation()
    def destroy(self) -> None:
        delete_experiment(self.get_object(), by=self.user)

    @action(detail=True, methods=["post"])
    @operation(body=AdoptionSerializer, returns=ProjectSerializer)
    def adopt(self, method: str = "") -> Project:
        experiment = self.get_object()
        adopt_method(experiment, method, by=self.user)
        return experiment.project

    @action(detail=True)
    @operation(returns=FILE)
    def file(self) -> FileResponse:
        """The report as a workbook."""
        return attachment(report_workbook(self.get_object()), "experiment.xlsx")
