from typing import Any

from django.http import FileResponse
from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import FILE, ProjectResource, Readable, Resource, operation
from annotation.api.resources.jobs import JobSerializer
from annotation.exports.downloads import model_file
from annotation.jobs.models import Job
from annotation.projects.models import Role
from annotation.training.encoders import recommendation_for, switch_encoder_off, switch_encoder_on
from annotation.training.models import EncoderChoice, ModelVersion
from annotation.training.versions.schedule import activate_model, bring_up_to_date
from classifier.encoder.catalogue import AUTO
from classifier.methods import METHODS, options_of


class ModelVersionSerializer(serializers.ModelSerializer):
    class Meta:
        model = ModelVersion
        fields = [
            "id",
            "number",
            "method",
            "language",
            "active",
            "held_back",
            "damaged",
            "data",
            "figures",
            "comparison",
            "precision",
            "threshold",
            "curve",
            "confusions",
            "report",
            "seconds",
            "created_at",
        ]


class OptionSerializer(serializers.Serializer):
    name = serializers.CharField()
    type = serializers.CharField()
    default = serializers.JSONField()
    choices = serializers.ListField()
    help = serializers.CharField()


class MethodSerializer(serializers.Serializer):
    name = serializers.CharField()
    summary = serializers.CharField()
    options = OptionSerializer(many=True)


class RecommendedEncoderSerializer(serializers.Serializer):
    name = serializers.CharField()
    megabytes = serializers.IntegerField(help_text="The size of its download.")


class EncoderSerializer(serializers.Serializer):
    name = serializers.CharField(allow_null=True, help_text="Null while it is off.")
    recommended = RecommendedEncoderSerializer(allow_null=True, help_text="What `auto` would take.")


class EncoderNameSerializer(serializers.Serializer):
    name = serializers.CharField(
        default=AUTO, max_length=500, help_text="An administrator may give a hub name or a server's folder."
    )


class Models(ProjectResource, Readable):
    serializer_class = ModelVersionSerializer

    def objects(self) -> Any:
        return self.project.model_versions.all()

    @operation(returns=JobSerializer, status=202, needs=Role.ADJUDICATOR)
    def create(self) -> Job | None:
        """Train now, if anything has changed since the last version, and code what lacks a prediction."""
        return bring_up_to_date(self.project, self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=ModelVersionSerializer)
    def activate(self) -> ModelVersion:
        activate_model(self.get_object(), by=self.user)
        return self.get_object()

    @action(detail=True)
    @operation(returns=FILE, needs=Role.MANAGER)
    def file(self) -> FileResponse:
        """The model, for `keta classify` or `classifier.load`."""
        return model_file(self.get_object())

    @action(detail=False)
    @operation(returns=EncoderSerializer)
    def encoder(self) -> dict[str, Any]:
        """The project's sentence encoder. A model's `report` has its measured gain."""
        return {"name": EncoderChoice.name_for(self.project), "recommended": recommendation_for(self.project)}

    @encoder.mapping.post
    @operation(body=EncoderNameSerializer, returns=JobSerializer, status=202)
    def switch_on(self, name: str) -> Job:
        """Download the encoder if need be, and then train with it."""
        return switch_encoder_on(self.project, name, by=self.user)

    @encoder.mapping.delete
    @operation()
    def switch_off(self) -> None:
        switch_encoder_off(self.project, by=self.user)


class Methods(Resource):
    pagination_class = None

    @operation(returns=MethodSerializer, many=True)
    def list(self) -> Any:
        """The methods that a project or an experiment can choose, with their options."""
        return [
            {"name": name, "summary": listing.summary, "options": [_described(o) for o in options_of(name)]}
            for name, listing in METHODS.items()
        ]


def _described(option: Any) -> dict[str, Any]:
    return option._asdict() | {"type": option.type.__name__}
