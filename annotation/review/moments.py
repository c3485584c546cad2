"""What has changed since a user looked at a list that is too long to send back name by name."""

from dataclasses import replace
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery

from annotation.accounts.models import User
from annotation.corpora.models import Item
from annotation.labels.models import Action, Case, Label, Prediction, Refusal
from annotation.labels.undo import UNDOABLE
from annotation.projects.models import Project
from annotation.review.selection import Selection


class Moment(NamedTuple):
    """The last id in each of the tables that only grow."""

    item: int
    case: int
    action: int
    label: int
    prediction: int

    def __str__(self) -> str:
        return ",".join(map(str, self))


def moment_now() -> Moment:
    """Take it before the list is read, so that what changes meanwhile counts as unseen."""
    tables = (Item, Case, Action, Label, Prediction)
    return Moment._make(table.objects.values_list("pk", flat=True).last() or 0 for table in tables)


def unseen_since(
    moment: Moment, project: Project, selection: Selection, *, by: User, accepting: bool
) -> set[int]:
    """Ids of the cases that were not in the selection then, or not as they are now."""
    unseen = _imported(moment, project, any_row=bool(selection.column)) | _relabelled(moment, project, by)
    by_code = project.rubricator and selection.search.strip() in project.tree().id_of
    if (
        accepting
        or by_code
        or replace(selection, search="", upload_id=None, column="", value="") != Selection()
    ):
        unseen |= _predicted(moment, selection)
    return unseen


def _imported(moment: Moment, project: Project, any_row: bool) -> set[int]:
    """Under a filter on a column, one new row can bring in an old name."""
    rows = Item.objects.filter(counted=True)
    earlier = rows.filter(text=OuterRef("text"), pk__lte=moment.item)
    texts = rows.filter(Q() if any_row else ~Exists(earlier), pk__gt=moment.item).values("text")
    opened = Case.objects.filter(pk__gt=moment.case)
    return _ids(project.cases.filter(text__in=texts), "pk") | _ids(opened, "pk")


def _relabelled(moment: Moment, project: Project, user: User) -> set[int]:
    """A user has seen their own answers."""
    given = Label.objects.filter(pk__gt=moment.label).exclude(Q(author=user, action__kind__in=UNDOABLE))
    undone = Label.objects.filter(action__in=project.actions.filter(undone_by__gt=moment.action))
    # A refusal, or its undoing, changes the name's predicted code.
    later = project.actions.filter(Q(pk__gt=moment.action) | Q(undone_by__gt=moment.action))
    refused = Refusal.objects.filter(action__in=later)
    return _ids(given, "case_id") | _ids(undone, "case_id") | _ids(refused, "case_id")


def _predicted(moment: Moment, selection: Selection) -> set[int]:
    """A new model that gives a name the same code, within the same filters, changes nothing that was seen."""
    earlier = Prediction.objects.filter(case=OuterRef("case"), pk__lte=moment.prediction).order_by("-pk")
    later = Prediction.objects.filter(pk__gt=moment.prediction, case__affected=0)
    pairs = list(
        later.order_by("pk").values_list("case_id", "code_id", "sure", Subquery(earlier.values("pk")[:1]))
    )
    shown = Prediction.objects.filter(pk__among=[pair[-1] for pair in pairs if pair[-1]])
    were = {
        case_id: (code_id, sure)
        for case_id, code_id, sure, confidence in shown.values_list(
            "case_id", "code_id", "sure", "confidence"
        )
        if selection.least_percent <= round(confidence * 100) <= selection.most_percent
    }
    now = {case_id: (code_id, sure) for case_id, code_id, sure, _ in pairs}
    compared = slice(None if selection.states else 1)
    return {case_id for case_id in now if now[case_id][compared] != were.get(case_id, ())[compared]}


def _ids(rows: QuerySet, field: str) -> set[int]:
    return set(rows.values_list(field, flat=True))
