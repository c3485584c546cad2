"""Fields that several resources share."""

import math
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext_lazy as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotation.api.pagination import LARGEST_ID
from annotation.messages import render_message
from annotation.projects.models import Role
from classifier.records import Record


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=LARGEST_ID, **kwargs)


class ShareField(serializers.FloatField):
    """From 0 to 1."""

    def __init__(self, min_value: float = 0, **kwargs: Any) -> None:
        super().__init__(min_value=min_value, max_value=1, **kwargs)

    def to_internal_value(self, data: Any) -> float:
        share = super().to_internal_value(data)
        if math.isnan(share):
            self.fail("invalid")
        return share


class RoleField(serializers.ChoiceField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__([role.name.lower() for role in Role], **kwargs)

    def to_internal_value(self, data: Any) -> Any:
        return Role[super().to_internal_value(data).upper()]

    def to_representation(self, value: Any) -> str:
        return Role(value).name.lower()


class MessageField(serializers.CharField):
    """A stored message, in the reader's language."""

    def to_representation(self, value: Any) -> str:
        return render_message(value)


RECORD = {
    "type": "object",
    "required": ["text"],
    "properties": {"text": {"type": "string"}},
    "additionalProperties": True,
    "description": "A name, with other cells under their columns' names, or in an object `context`.",
}


@extend_schema_field({"type": "array", "items": {"oneOf": [{"type": "string"}, RECORD]}})
class TextsField(serializers.Field):
    """Checks all the strings in one go: a field for each would cost as much as classifying them."""

    def to_internal_value(self, data: Any) -> list[str | Record]:
        if isinstance(data, list):
            texts = [record_in(each) if isinstance(each, dict) else each for each in data]
            with suppress(TypeError, UnicodeEncodeError):
                names = (each.text if isinstance(each, Record) else each for each in texts)
                if b"\0" not in "".join(names).encode():
                    return texts
        raise serializers.ValidationError(_("Expected a list of strings without NUL or lone surrogates."))


def record_in(given: dict[str, Any]) -> Record:
    cells = dict(given)
    text = cells.pop("text", None)
    if isinstance(cells.get("context"), dict):
        cells |= cells.pop("context")
    if not isinstance(text, str) or any(isinstance(cell, dict | list) for cell in cells.values()):
        raise serializers.ValidationError(
            _('An object needs its name as "text", and a string or a number for each other column.')
        )
    return Record(text, cells)


def name_of(relation: str) -> serializers.CharField:
    """A related user's name."""
    return serializers.CharField(source=f"{relation}.username", read_only=True, allow_null=True)


def code_of(relation: str) -> serializers.CharField:
    """A related code, as the rubricator spells it."""
    return serializers.CharField(source=f"{relation}.code", read_only=True, allow_null=True)
