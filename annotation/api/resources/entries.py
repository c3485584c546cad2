from typing import Any

from rest_framework import serializers
from rest_framework.request import Request

from annotation.api.base import Readable, operation
from annotation.api.fields import ShareField
from annotation.dictionaries.drafts import add_entries, check_entry, remove_entries, replace_entry
from annotation.dictionaries.models import KINDS, POLARITIES, StoredDictionary, StoredEntry
from annotation.dictionaries.search import find_entries
from annotation.dictionaries.snapshots import plain_entry
from annotation.projects.dictionary_access import (
    open_dictionary,
    visible_entries,
)
from classifier import dictionary as plain


class EntryContentSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(list(KINDS))
    word = serializers.CharField(max_length=500)
    synonyms = serializers.ListField(child=serializers.CharField(), required=False)
    strength = ShareField(min_value=0.01, required=False)
    definition = serializers.CharField(required=False, allow_blank=True)
    broader = serializers.ListField(child=serializers.CharField(), required=False)
    topics = serializers.ListField(child=serializers.CharField(), required=False)
    polarity = serializers.ChoiceField(list(POLARITIES), required=False, allow_blank=True)


class EntrySerializer(EntryContentSerializer, serializers.ModelSerializer):
    class Meta:
        model = StoredEntry
        fields = ["id", *EntryContentSerializer().fields, "added_in"]


class NewEntriesSerializer(serializers.Serializer):
    entries = EntryContentSerializer(many=True)


class AddedSerializer(serializers.Serializer):
    added = serializers.IntegerField(help_text="Those that the dictionary held already are not counted.")


class EntryFilter(serializers.Serializer):
    q = serializers.CharField(required=False, max_length=500)
    kind = serializers.ChoiceField(list(KINDS), required=False)


def checked_entry(content: dict[str, Any]) -> plain.Entry:
    entry = plain_entry(**content)
    check_entry(entry)
    return entry


class Entries(Readable):
    """Those who may change them see the unsaved changes applied: `added_in` is null until they are saved."""

    serializer_class = EntrySerializer

    dictionary: StoredDictionary

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.dictionary = open_dictionary(self.user, int(kwargs["dictionary_id"]), changing=self.changing)

    def objects(self) -> Any:
        return visible_entries(self.user, self.dictionary)

    @operation(query=EntryFilter, returns=EntrySerializer, many=True)
    def list(self, q: str = "", kind: str = "") -> Any:
        return self.page(find_entries(self.objects(), q, kind), EntrySerializer)

    @operation(body=NewEntriesSerializer, returns=AddedSerializer, status=201)
    def create(self, entries: Any) -> dict[str, int]:
        return {"added": add_entries(self.dictionary, [checked_entry(content) for content in entries])}

    @operation(body=EntryContentSerializer)
    def update(self, **content: Any) -> None:
        """The entry is replaced by a new one with another id, so that its old revisions survive."""
        replace_entry(self.get_object(), checked_entry(content))

    @operation()
    def destroy(self) -> None:
        remove_entries(self.objects().filter(pk=self.get_object().pk))
