from typing import Any

from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import ShareField, name_of
from annotation.api.resources.dictionaries import DictionarySerializer
from annotation.api.resources.entries import EntryContentSerializer
from annotation.api.resources.jobs import JobSerializer
from annotation.dictionaries.search import all_dictionaries
from annotation.dictionaries.snapshots import plain_entry
from annotation.jobs.models import Job
from annotation.projects.models import Role
from annotation.vocabulary.analysis import request_analysis
from annotation.vocabulary.closeness import adopt_decay, close_words, estimated_decay, rate_pair
from annotation.vocabulary.models import Proposal
from annotation.vocabulary.proposals import accept_proposals, open_proposals, propose_entry, reject_proposals


class ProposalSerializer(serializers.ModelSerializer):
    entry = EntryContentSerializer(source="shown_entry")
    author = name_of("author")

    class Meta:
        model = Proposal
        fields = ["id", "entry", "author", "evidence", "texts", "created_at"]


class WordSerializer(serializers.Serializer):
    word = serializers.CharField(max_length=100)


class RatingSerializer(WordSerializer):
    other = serializers.CharField(max_length=100)
    closeness = ShareField()


class DecaySerializer(serializers.Serializer):
    decay = serializers.FloatField(allow_null=True, help_text="τ, as all the ratings estimate it.")


class StepSerializer(WordSerializer):
    strength = serializers.FloatField()
    origin = serializers.CharField(source="source.name")
    dictionary = serializers.CharField()


class CloseWordSerializer(WordSerializer):
    closeness = serializers.FloatField()
    chain = StepSerializer(many=True)


class Proposals(ProjectResource, Readable):
    """Dictionary entries that experts and content analysis propose."""

    serializer_class = ProposalSerializer
    readers = Role.EXPERT

    def objects(self) -> Any:
        return open_proposals(self.project)

    @operation(body=EntryContentSerializer, returns=ProposalSerializer, status=201, needs=Role.EXPERT)
    def create(self, **content: Any) -> Proposal:
        return propose_entry(self.project, plain_entry(**content), by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=DictionarySerializer)
    def accept(self) -> Any:
        """Add the entry to the unsaved changes of the dictionary that is returned."""
        return all_dictionaries().get(pk=accept_proposals(self.project, [self.get_object()], by=self.user).pk)

    @action(detail=True, methods=["post"])
    @operation()
    def reject(self) -> None:
        reject_proposals([self.get_object()])


class Words(ProjectResource):
    readers = Role.EXPERT
    pagination_class = None

    @action(detail=False, methods=["post"])
    @operation(returns=JobSerializer, status=202, needs=Role.EXPERT)
    def analysis(self) -> Job:
        """Renew the proposals. The job's result lists unknown words and sentiment candidates."""
        return request_analysis(self.project, by=self.user)

    @action(detail=False)
    @operation(query=WordSerializer, returns=CloseWordSerializer, many=True)
    def close(self, word: str) -> Any:
        return close_words(self.project, word)

    @action(detail=False, methods=["post"])
    @operation(body=RatingSerializer, returns=DecaySerializer, status=201, needs=Role.EXPERT)
    def ratings(self, **rating: Any) -> dict[str, float | None]:
        rate_pair(self.project, **rating, by=self.user)
        return {"decay": estimated_decay(self.project)}

    @action(detail=False, methods=["post"], url_path="adopt-decay")
    @operation()
    def adopt_decay(self) -> None:
        """Have the thematic method use the τ that the ratings give."""
        adopt_decay(self.project, by=self.user)
