"""A name's groups of rows, as an expert sees them: what each points to, and why they differ."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from annotation.corpora.models import Item
from annotation.labels.groups import Group, NameState, RowForecast, groups_of, rows_by_case
from annotation.labels.models import Case
from annotation.labels.outcome import Facts
from annotation.labels.project_rules import NO_EFFECTS, rules_in_force
from annotation.labels.successors import current_code_ids
from annotation.labels.verdict import NO_LABELS, verdicts_for
from annotation.projects.models import Project
from annotation.training.versions.store import active_model
from classifier.records import Record, cells_in
from classifier.rules.rule import IS, Condition

COLUMNS_SHOWN, VALUES_SHOWN, ROWS_SAMPLED = 2, 3, 100


class Trait(NamedTuple):
    """A column that speaks for a group's code, with its commonest values in the group."""

    column: str
    values: list[str]
    has_more: bool


def groups_by_case(project: Project, case_ids: Sequence[int]) -> dict[int, list[Group]]:
    """Of the names that are answered group by group.

    A name whose rows all point one way is answered as a whole, unless labels have shown that it may mean
    several things.
    """
    cases = Case.objects.filter(pk__among=case_ids, groups__isnull=False)
    fields = "pk", "prediction__suggestions", "prediction__sure", "prediction__by_rows", *Facts._fields
    if not (found := {pk: rest for pk, *rest in cases.values_list(*fields)}):
        return {}
    verdicts, rules = verdicts_for(project, found), rules_in_force(project)
    effects = rules.effects_in(list(found)) if rules else {}
    asked = {
        pk: NameState(
            Facts(*facts),
            verdicts.get(pk, NO_LABELS),
            RowForecast(suggestions or [], bool(sure and not by_rows)),
            bool(by_rows),
            effects.get(pk, NO_EFFECTS),
        )
        for pk, (suggestions, sure, by_rows, *facts) in found.items()
    }
    grouped = {
        pk: groups_of(rows.open) for pk, rows in rows_by_case(asked, current_code_ids(project)).items()
    }
    labelled = {pk for pk, verdict in verdicts.items() if not verdict.first_coder}
    return {pk: groups for pk, groups in grouped.items() if len(groups) > 1 or (groups and pk in labelled)}


def predicted_rows(project: Project, case_ids: Sequence[int]) -> dict[int, list[Any]]:
    """What accepting such names means: each row keeps its own code. By case, [[code id, item ids], ...]."""
    found = {}
    for case_id, groups in groups_by_case(project, case_ids).items():
        items = defaultdict(list)
        for row in (row for group in groups for row in group.rows):
            if row.outcome.code_id and row.outcome.state in (Case.State.REVIEW, Case.State.AUTO):
                items[row.outcome.code_id].append(row.item_id)
        found[case_id] = list(map(list, items.items()))
    return found


def groups_in(case: Case) -> list[Group]:
    return groups_by_case(case.project, [case.pk]).get(case.pk, []) if case.groups else []


def typical_row(group: Group) -> int:
    """The id of the item that is surest of the group's code."""
    return max(group.rows, key=lambda row: row.chance(group.code_id)).item_id


def traits_of(case: Case, group: Group) -> list[Trait]:
    model, code = active_model(case.project), case.project.tree().code_of.get(group.code_id or 0)
    if model is None or code is None:
        return []
    ids = [typical_row(group), *(row.item_id for row in group.rows[:ROWS_SAMPLED])]
    cells = {
        pk: cells_in(dict(own), model.columns)
        for pk, own in Item.objects.filter(pk__among=ids).values_list("pk", "cells")
    }
    weighed = model.weigh_context(Record(case.text.name, cells.get(ids[0], {})), code)
    traits = []
    for column in [cell.column for cell in weighed if cell.weight > 0][:COLUMNS_SHOWN]:
        values = Counter(own[column] for own in cells.values() if column in own)
        traits.append(
            Trait(
                column, [value for value, _ in values.most_common(VALUES_SHOWN)], len(values) > VALUES_SHOWN
            )
        )
    return traits


def conditions_for(case: Case, item_id: int) -> list[Condition]:
    """What a rule must ask of a row to take this one's group, and leave the name's other groups alone."""
    groups = groups_in(case)
    own = [group for group in groups if any(row.item_id == item_id for row in group.rows)]
    traits = traits_of(case, own[0]) if own and len(groups) > 1 else []
    writable = [trait for trait in traits if not any("|" in value for value in trait.values)]
    writable.sort(key=lambda trait: trait.has_more)
    return [Condition(IS, " | ".join(trait.values), trait.column) for trait in writable[:1]]


def record_for(case: Case, code_id: int, item_id: int | None = None) -> Record:
    """The row whose context is explained: the one asked for, else one that has the code, else the first."""
    if not (case.prediction and case.prediction.by_rows):
        return Record(case.text.name)
    item_id = item_id or next(
        (typical_row(group) for group in groups_in(case) if group.code_id == code_id), None
    )
    items = (
        Item.objects.filter(text_id=case.text_id, counted=True).order_by("pk").values_list("cells", flat=True)
    )
    return Record(case.text.name, dict((items.filter(pk=item_id) if item_id else items).first() or ()))
