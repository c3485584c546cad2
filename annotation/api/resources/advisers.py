from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from annotation.advice.endpoints import (
    MOST_NAMES,
    MOST_PARALLEL,
    change_adviser,
    register_adviser,
    remove_adviser,
)
from annotation.advisers.models import Adviser
from annotation.api.base import Readable, operation


class AdviserSerializer(serializers.ModelSerializer):
    host = serializers.CharField()
    has_key = serializers.BooleanField()

    class Meta:
        model = Adviser
        fields = ["id", "host", "model", "has_key", "parallel", "names_a_request"]


class AdviserSettingsSerializer(serializers.Serializer):
    key = serializers.CharField(max_length=4000, allow_blank=True, required=False, write_only=True)
    parallel = serializers.IntegerField(min_value=1, max_value=MOST_PARALLEL, required=False)
    names_a_request = serializers.IntegerField(min_value=1, max_value=MOST_NAMES, required=False)


class NewAdviserSerializer(AdviserSettingsSerializer):
    url = serializers.CharField(max_length=500, help_text="Such as http://localhost:11434/v1.")
    model = serializers.CharField(max_length=200)


class Advisers(Readable):
    """The language models that projects may turn on. Only administrators change them."""

    serializer_class = AdviserSerializer

    def objects(self) -> QuerySet[Adviser]:
        return Adviser.objects.all()

    @operation(body=NewAdviserSerializer, returns=AdviserSerializer, status=201, administrator=True)
    def create(self, **given: Any) -> Adviser:
        return register_adviser(**given)

    @operation(body=AdviserSettingsSerializer, returns=AdviserSerializer, administrator=True)
    def partial_update(self, **settings: Any) -> Adviser:
        return change_adviser(self.get_object(), **settings)

    @operation(administrator=True)
    def destroy(self) -> None:
        remove_adviser(self.get_object(), by=self.user)
