from dataclasses import asdict
from typing import Any

from django.core.files import File
from django.shortcuts import get_object_or_404
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser

from annotation.api.base import FILE, ProjectResource, operation
from annotation.api.fields import IdField, name_of
from annotation.api.resources.case_serializers import CodeByIdField
from annotation.api.resources.rubricators import FormatSerializer
from annotation.exports.downloads import rules_file
from annotation.projects.models import Role
from annotation.rules import edits
from annotation.rules.drafts import preview_rule, typed_rule
from annotation.rules.files import import_rules, plan_import, rules_in
from annotation.rules.models import RuleChange, StoredRule
from annotation.rules.proposals import proposals_for
from annotation.rules.reach import Reach
from classifier.rules.rule import ACTIONS, TESTS, Condition, Rule


class ConditionSerializer(serializers.Serializer):
    column = serializers.CharField(default="", allow_blank=True, help_text="Empty for the name.")
    test = serializers.ChoiceField(TESTS)
    value = serializers.CharField(allow_blank=True, help_text="Alternatives are parted by `|`.")


class RuleContentSerializer(serializers.Serializer):
    conditions = ConditionSerializer(many=True, default=list)
    action = serializers.ChoiceField(ACTIONS)
    codes = serializers.ListField(
        child=serializers.CharField(), default=list, help_text="The code to give, or the branches."
    )
    note = serializers.CharField(default="", allow_blank=True, max_length=2000)


class RuleEditSerializer(RuleContentSerializer):
    revision = IdField(
        required=False, help_text="If given, a rule that has changed since is not overwritten."
    )


class RuleSerializer(RuleContentSerializer):
    id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="What the reasons of rows call it.")
    revision = serializers.IntegerField()
    author = serializers.CharField(allow_null=True)
    deleted = serializers.BooleanField()


class RuleListSerializer(serializers.Serializer):
    results = RuleSerializer(many=True, help_text="All of them, in their order.")


class RuleChangeSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(RuleChange.Kind.values)
    author = name_of("author")
    created_at = serializers.DateTimeField()
    rule = serializers.SerializerMethodField()

    def get_rule(self, change: RuleChange) -> dict[str, Any]:
        return RuleContentSerializer(Rule.restored(change.state)).data


class NameMetSerializer(serializers.Serializer):
    case = serializers.IntegerField(source="case_id")
    name = serializers.CharField()
    rows = serializers.IntegerField()
    code = CodeByIdField(source="code_id", allow_null=True)


class NameCountSerializer(serializers.Serializer):
    names = serializers.IntegerField()
    rows = serializers.IntegerField()
    amount = serializers.FloatField()
    largest = NameMetSerializer(many=True)


class ReachSerializer(serializers.Serializer):
    taken = NameCountSerializer(help_text="What it codes, sends to review or limits.")
    recoded = NameCountSerializer(help_text="Those of them that have another code now.")
    contradicted = NameCountSerializer(help_text="Imported labels that it outranks.")
    confirmed = NameCountSerializer(help_text="People's decisions that agree with it.")
    overruled = NameCountSerializer(help_text="People's decisions against it, which stand.")


class RuleProposalSerializer(serializers.Serializer):
    rule = RuleContentSerializer()
    answered = serializers.IntegerField(help_text="The answered names that it matches. All have its code.")
    waiting = serializers.IntegerField(help_text="The open names that would follow.")


class RuleProposalsSerializer(serializers.Serializer):
    results = RuleProposalSerializer(many=True)


class PlaceSerializer(serializers.Serializer):
    place = serializers.IntegerField(min_value=1, max_value=1_000_000)


class RuleFileSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    encoding = serializers.CharField(default="")
    replace = serializers.BooleanField(default=False, help_text="Instead of adding to the project's rules.")
    dry_run = serializers.BooleanField(default=False, help_text="Only count.")


class RuleImportSerializer(serializers.Serializer):
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    deleted = serializers.IntegerField()


def described(stored: StoredRule, rule: Rule) -> dict[str, Any]:
    own = {name: getattr(stored, name) for name in ("id", "number", "revision", "deleted")}
    return asdict(rule) | own | {"author": stored.author and stored.author.username}


class Rules(ProjectResource):
    """A change holds at once for `classify`. A job takes it to the cases, and exports wait for that job."""

    queryset = StoredRule.objects.none()

    def stored(self) -> StoredRule:
        return get_object_or_404(self.project.rules, pk=self.kwargs["pk"])

    def typed(self, action: str, codes: Any, conditions: Any, note: str) -> Rule:
        return typed_rule(self.project, action, codes, [Condition(**each) for each in conditions], note)

    def shown(self, stored: StoredRule) -> dict[str, Any]:
        stored.refresh_from_db()
        return described(*edits.listed(self.project, [stored])[0])

    @operation(returns=RuleListSerializer)
    def list(self) -> dict[str, Any]:
        return {"results": [described(*each) for each in edits.rules_of(self.project)]}

    @operation(body=RuleContentSerializer, returns=RuleSerializer, status=201, needs=Role.EXPERT)
    def create(self, **content: Any) -> dict[str, Any]:
        return self.shown(edits.add_rule(self.project, self.typed(**content), by=self.user))

    @operation(returns=RuleSerializer)
    def retrieve(self) -> dict[str, Any]:
        return self.shown(self.stored())

    @operation(body=RuleEditSerializer, returns=RuleSerializer, needs=Role.EXPERT)
    def update(self, revision: int | None = None, **content: Any) -> dict[str, Any]:
        edits.change_rule(self.stored(), self.typed(**content), by=self.user, seen_revision=revision)
        return self.shown(self.stored())

    @operation(needs=Role.EXPERT)
    def destroy(self) -> None:
        edits.delete_rule(self.stored(), by=self.user)

    @action(detail=True, methods=["post"])
    @operation(returns=RuleSerializer, needs=Role.EXPERT)
    def restore(self) -> dict[str, Any]:
        edits.restore_rule(self.stored(), by=self.user)
        return self.shown(self.stored())

    @action(detail=True, methods=["post"])
    @operation(body=PlaceSerializer, needs=Role.EXPERT)
    def move(self, place: int) -> None:
        edits.move_rule(self.stored(), place, by=self.user)

    @action(detail=True)
    @operation(returns=RuleChangeSerializer, many=True)
    def history(self) -> Any:
        return self.page(self.stored().changes.select_related("author"), RuleChangeSerializer)

    @action(detail=True)
    @operation(returns=ReachSerializer)
    def hits(self) -> Reach:
        stored = self.stored()
        return preview_rule(self.project, edits.listed(self.project, [stored])[0].rule, stored)

    @action(detail=False, methods=["post"])
    @operation(body=RuleContentSerializer, returns=ReachSerializer, needs=Role.EXPERT)
    def preview(self, **content: Any) -> Reach:
        """What a rule would take at the end of the list. Nothing is stored."""
        return preview_rule(self.project, self.typed(**content))

    @action(detail=False)
    @operation(returns=RuleProposalsSerializer, needs=Role.EXPERT)
    def proposals(self) -> dict[str, Any]:
        return {"results": proposals_for(self.project)}

    @action(
        detail=False, methods=["post"], url_path="import", url_name="import", parser_classes=[MultiPartParser]
    )
    @operation(body=RuleFileSerializer, returns=RuleImportSerializer)
    def import_file(self, file: File, encoding: str, replace: bool, dry_run: bool) -> dict[str, Any]:
        rules = rules_in(self.project, file, encoding)
        if dry_run:
            plan = plan_import(self.project, rules, replacing=replace)
        else:
            plan = import_rules(self.project, rules, replacing=replace, by=self.user)
        return plan._asdict() | {"deleted": len(plan.deleted)}

    @action(detail=False)
    @operation(query=FormatSerializer, returns=FILE)
    def file(self, format: str) -> Any:
        return rules_file(self.project, format)
