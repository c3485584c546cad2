"""The labels of a bulk action. Those of a large one take seconds to write, so they wait for its job.

They bear the action's time, and whoever answers one of the names meanwhile writes that name's first.
"""

from collections.abc import Collection
from typing import Any

from django.db.models import QuerySet

from annotation.corpora.models import Item
from annotation.labels.models import Action, Case, Label, LabelItem, WaitingLabels
from annotation.labels.reach import scope_for, source_for
from annotation.labels.verdict import NO_LABELS, verdicts_for
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows

FIELDS = [
    "case_id",
    "code_id",
    "source",
    "scope",
    "votes",
    "keeps_apart",
    "action_id",
    "author_id",
    "created_at",
]


def waiting_in(project: Project) -> QuerySet[WaitingLabels]:
    """In the order in which they were asked for."""
    waiting = WaitingLabels.objects.filter(action__project=project, action__undone_by=None)
    return waiting.select_related("action").order_by("pk")


def record_waiting(project: Project, case_ids: Collection[int]) -> list[int]:
    """Write the labels that wait for these locked cases. Returns the cases that must then be settled."""
    near = waiting_in(project).filter(
        first_case__lte=max(case_ids, default=0), last_case__gte=min(case_ids, default=0)
    )
    return [case_id for waiting in near for case_id in record(project, waiting, case_ids)]


def record(project: Project, waiting: WaitingLabels, case_ids: Collection[int]) -> set[int]:
    """Write the labels of those of its cases that are among these, unless they are written."""
    action, code_of = waiting.action, dict(zip(waiting.case_ids, waiting.code_ids, strict=True))
    wanted = code_of.keys() & set(case_ids)
    # Not by the action, whose index would lead through all its labels.
    written = Label.objects.filter(case_id__among=wanted).values_list("case_id", "action_id")
    wanted -= {case_id for case_id, action_id in written if action_id == action.pk}
    verdicts, accepted = verdicts_for(project, wanted), action.kind == Action.Kind.BULK_ACCEPT
    shared = (waiting.keeps_apart, action.pk, action.author_id, action.created_at)
    labels = []
    for case_id, rows in Case.objects.filter(pk__among=wanted).order_by("pk").values_list("pk", "rows"):
        if isinstance(code_of[case_id], list):
            _accept_rows(action, case_id, code_of[case_id])
            continue
        verdict = verdicts.get(case_id, NO_LABELS)
        source = Label.Source.BULK_ACCEPT if accepted else source_for(verdict, waiting.overrules)
        scope, votes = scope_for(rows, verdict, waiting.keeps_apart)
        labels.append((case_id, code_of[case_id], str(source), str(scope), votes, *shared))
    insert_rows(Label, FIELDS, labels)
    return wanted


def _accept_rows(action: Action, case_id: int, by_code: list[Any]) -> None:
    for code_id, item_ids in by_code:
        label = action.labels.create(
            case_id=case_id,
            code_id=code_id,
            source=Label.Source.BULK_ACCEPT,
            scope=Label.Scope.CHOSEN,
            votes=len(item_ids),
            author_id=action.author_id,
            created_at=action.created_at,
        )
        stored = Item.objects.filter(pk__among=item_ids).values_list("pk", flat=True)
        insert_rows(LabelItem, ["label_id", "item_id"], [(label.pk, item_id) for item_id in stored])
