from typing import Any

from django.urls import reverse
from rest_framework import serializers

from annotation.accounts.models import Token
from annotation.accounts.tokens import revoke_token
from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import name_of
from annotation.projects.keys import keys_of, make_key
from annotation.projects.models import Role


class KeySerializer(serializers.ModelSerializer):
    author = name_of("user")

    class Meta:
        model = Token
        fields = ["id", "name", "author", "created_at", "last_used_at"]
        read_only_fields = ["last_used_at"]


class NewKeySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    classify = serializers.URLField(help_text="For a spreadsheet. It is not shown again.")
    reconcile = serializers.URLField(help_text="For OpenRefine.")


class Keys(ProjectResource, Readable):
    """Keys that go in an address, and can only classify in this project."""

    serializer_class = KeySerializer

    def objects(self) -> Any:
        return keys_of(self.project, self.user)

    @operation(body=KeySerializer, returns=NewKeySerializer, status=201, needs=Role.VIEWER)
    def create(self, name: str) -> dict[str, Any]:
        key, secret = make_key(self.project, name, by=self.user)
        addresses = {tool: reverse(f"tool-{tool}", args=[secret]) for tool in ("classify", "reconcile")}
        return {"id": key.pk} | {tool: self.request.build_absolute_uri(at) for tool, at in addresses.items()}

    @operation(needs=Role.VIEWER)
    def destroy(self) -> None:
        revoke_token(self.get_object())
