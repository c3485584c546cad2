from collections.abc import Sequence
from typing import Any

from rest_framework import serializers
from rest_framework.decorators import action

from annotation.api.base import ProjectResource, Readable, operation
from annotation.api.fields import IdField
from annotation.api.resources.case_serializers import (
    ActionSerializer,
    CaseSerializer,
    EventSerializer,
    GroupSerializer,
    RowSerializer,
    SimilarSerializer,
)
from annotation.api.resources.selection import SelectionSerializer, selection_of
from annotation.labels.decisions import rule
from annotation.labels.models import Action, Case
from annotation.projects.archive import counted_items
from annotation.projects.models import Role
from annotation.review import bulk, desk, queue
from annotation.review.groups import groups_in, traits_of
from annotation.review.history import Event, histories
from annotation.review.moments import Moment, moment_now
from annotation.review.reports import answers_by_item
from annotation.review.selection import matching
from annotation.review.similar import Similar, similar_to
from classifier.messages import InputError, gettext_noop

SEEN = "The case's revision as you saw it. If it has a newer answer, you get 409."


class DecisionSerializer(serializers.Serializer):
    code = serializers.CharField(allow_null=True, help_text="Null says that no code fits.")
    revision = IdField(required=False, help_text=SEEN)
    items = serializers.ListField(
        child=IdField(), required=False, max_length=10_000, help_text="Only these rows."
    )
    keep_apart = serializers.BooleanField(
        required=False, help_text="Even on a decided name, rows that were decided apart keep their codes."
    )


class RulingSerializer(serializers.Serializer):
    codes = serializers.ListField(
        child=serializers.CharField(), max_length=100, help_text="All that are right."
    )
    revision = IdField(required=False, help_text=SEEN)


class CommentSerializer(serializers.Serializer):
    text = serializers.CharField()


class SeenSerializer(serializers.Serializer):
    id = IdField()
    revision = IdField()
    code = serializers.CharField(allow_null=True)


class MomentSerializer(serializers.Serializer):
    moment = serializers.RegexField(
        r"^[0-9]{1,18}(,[0-9]{1,18}){4}$",
        required=False,
        help_text="From `cases/moment/`, for a `selection`.",
    )


class BulkSerializer(MomentSerializer):
    cases = serializers.ListField(child=IdField(), required=False, max_length=bulk.AT_ONCE)
    seen = serializers.ListField(
        child=SeenSerializer(),
        required=False,
        max_length=bulk.AT_ONCE,
        help_text="Instead of `cases`: the cases as you read them. Those that have changed are left out.",
    )
    selection = SelectionSerializer(
        required=False, help_text="Instead of `cases`: all that these filters match."
    )
    code = serializers.CharField(required=False, help_text="Without it, the predictions are accepted.")
    overwrite = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="Whether names that people decided otherwise get the code. Without it, they give 409.",
    )


class NextSerializer(SelectionSerializer):
    order = serializers.ChoiceField(queue.Order.choices, required=False)


class BulkOutcomeSerializer(serializers.Serializer):
    action = ActionSerializer()
    left_out = serializers.IntegerField()
    job = serializers.IntegerField(source="job.pk", allow_null=True)


class Cases(ProjectResource, Readable):
    """A case is a distinct name in the project, with its state and its code."""

    serializer_class = CaseSerializer

    def objects(self) -> Any:
        return self.project.cases.select_related("text", "prediction", "decision__author")

    @operation(query=SelectionSerializer, returns=CaseSerializer, many=True)
    def list(self, **filters: Any) -> Any:
        cases = matching(self.project, selection_of(self.project, filters)).along_index()
        return self.page(
            cases.select_related("text", "prediction", "decision__author"), CaseSerializer, by="text_id"
        )

    @action(detail=False, methods=["post"])
    @operation(body=NextSerializer, returns=CaseSerializer, needs=Role.EXPERT)
    def next(self, order: str = queue.Order.GAIN, **filters: Any) -> Case | None:
        """Take the case that saves most work; nobody else is handed it meanwhile. 204 when none is left."""
        return queue.next_case(self.project, self.user, selection_of(self.project, filters), order)

    @action(detail=True, methods=["post"])
    @operation(body=DecisionSerializer, returns=ActionSerializer, status=201, needs=Role.EXPERT)
    def decision(
        self,
        code: str | None,
        revision: int | None = None,
        items: Sequence[int] = (),
        keep_apart: bool = False,
    ) -> Action:
        case = self.get_object()
        return desk.answer(
            case,
            self.code_or_none(code),
            by=self.user,
            seen_revision=revision,
            item_ids=items,
            keep_apart=keep_apart,
        )

    @action(detail=True, methods=["post"])
    @operation(body=RulingSerializer, returns=ActionSerializer, status=201, needs=Role.ADJUDICATOR)
    def ruling(self, codes: Sequence[str], revision: int | None = None) -> Action:
        """Settle a collision. Several codes rule that each is right; none, that no code fits."""
        return rule(
            self.get_object(), [self.code_named(code) for code in codes], by=self.user, seen_revision=revision
        )

    @action(detail=True, methods=["post"])
    @operation(needs=Role.EXPERT)
    def skip(self) -> None:
        queue.skip(self.get_object(), by=self.user)

    @action(detail=False, methods=["post"], url_path="bring-back")
    @operation(needs=Role.EXPERT)
    def bring_back(self) -> None:
        """Put the cases that you skipped back into your queue."""
        queue.bring_back_skipped(self.project, by=self.user)

    @action(detail=True, methods=["post"])
    @operation(body=CommentSerializer, returns=CommentSerializer, status=201, needs=Role.EXPERT)
    def comments(self, text: str) -> Any:
        return desk.add_comment(self.get_object(), text, by=self.user)

    @action(detail=False, methods=["post"])
    @operation(body=BulkSerializer, returns=BulkOutcomeSerializer, status=201, needs=Role.EXPERT)
    def bulk(self, code: str | None = None, overwrite: bool | None = None, **names: Any) -> Any:
        """Accept or recode many names in one action, which one undo takes back."""
        moment = names.pop("moment", None)
        if len(names) != 1 or (moment and "selection" not in names):
            raise InputError(
                gettext_noop("Give one of `cases`, `seen` and `selection`. A `moment` goes with the last.")
            )
        project, chosen = self.project, self.code_or_none(code)
        if "selection" in names:
            selection = selection_of(project, names["selection"])
            when = Moment._make(map(int, moment.split(","))) if moment else None
            return bulk.apply_to_selection(
                project, selection, chosen, by=self.user, seen=when, overwrite=overwrite
            )
        id_of = project.tree().id_of if project.rubricator else {}
        seen = dict.fromkeys(names.get("cases", ())) | {
            case["id"]: bulk.Seen(case["revision"], id_of.get(case["code"])) for case in names.get("seen", ())
        }
        return bulk.apply_to_ticked(project, seen, chosen, by=self.user, overwrite=overwrite)

    @action(detail=False)
    @operation(returns=MomentSerializer)
    def moment(self) -> dict[str, str]:
        """Read it before a list. A bulk action that is given it leaves out what has changed since."""
        return {"moment": str(moment_now())}

    @action(detail=True, pagination_class=None)
    @operation(returns=EventSerializer, many=True)
    def history(self) -> Sequence[Event]:
        """Why it has its code: labels, predictions and comments, newest first."""
        case = self.get_object()
        return histories(self.project, [case])[case.pk]

    @action(detail=True)
    @operation(returns=RowSerializer, many=True)
    def rows(self) -> Any:
        items = counted_items(self.project).filter(text=self.get_object().text_id)
        return self.page(items, RowSerializer, shown=self._with_answers)

    def _with_answers(self, items: Any) -> Any:
        return [{"item": item, "answer": answer} for item, answer in answers_by_item(self.project, items)]

    @action(detail=True, pagination_class=None)
    @operation(returns=GroupSerializer, many=True)
    def groups(self) -> Any:
        """Its open rows, by the code to which their context points. Empty if it is answered as a whole."""
        case = self.get_object()
        return [
            {
                "code": each.code_id,
                "state": each.state,
                "items": [row.item_id for row in each.rows],
                "traits": traits_of(case, each),
            }
            for each in groups_in(case)
        ]

    @action(detail=True, pagination_class=None)
    @operation(returns=SimilarSerializer, many=True, needs=Role.EXPERT)
    def similar(self) -> Sequence[Similar]:
        """Undecided names that may deserve the same code."""
        case = self.get_object()
        return similar_to(case, self.user, case.code_id)
