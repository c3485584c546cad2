"""Keeping cases in step with their rows, labels and predictions. Nothing else changes a case."""

from collections.abc import Iterable, Mapping
from itertools import compress
from operator import ne
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Max

from annotation.labels.groups import NameState, RowForecast, outcome_by_rows, rows_by_case
from annotation.labels.models import Case, OtherCode, Prediction, RowPrediction
from annotation.labels.outcome import CaseOutcome, Facts, after_refusals, other_codes, outcome_of
from annotation.labels.project_rules import NO_EFFECTS, rules_in_force
from annotation.labels.refusals import refused_codes
from annotation.labels.successors import ProjectCodes
from annotation.labels.totals import Changes
from annotation.labels.twins import regroup
from annotation.labels.verdict import NO_LABELS, verdicts_for
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.storage.bulk import insert_rows, update_rows

AT_ONCE = 2000


class CasePrediction(NamedTuple):
    """The fields are `Prediction`'s."""

    suggestions: list[Any]
    ancestor: Any = None
    sure: bool = False
    corrected: bool = False
    by_rows: bool = False
    stamp: str = ""
    partial: bool = False


class CaseRow(NamedTuple):
    id: int
    twin_key: int
    revision: int
    facts: Facts
    outcome: CaseOutcome


def settle(project: Project, case_ids: Iterable[int], *, relabelled: bool = False) -> None:
    """Work these cases out again. `relabelled` makes the forms that show them stale."""
    revise(project, {case_id: {} for case_id in case_ids}, relabelled=relabelled)


def revise(project: Project, changes: Mapping[int, Mapping[str, Any]], *, relabelled: bool = False) -> None:
    """Give each case new values for some of its `Facts`, and settle it."""
    for batch in batches(sorted(changes), AT_ONCE):
        with transaction.atomic(savepoint=False):
            cases = _locked(project, batch)
            facts = [case.facts._replace(**changes[case.id]) for case in cases]
            held = Prediction.objects.filter(pk__among=filter(None, (each.prediction_id for each in facts)))
            rows = held.values_list("case_id", *CasePrediction._fields)
            predictions = {case_id: CasePrediction(*parts) for case_id, *parts in rows}
            _rewrite(project, cases, facts, predictions, relabelled)


@transaction.atomic(savepoint=False)
def apply_predictions(
    project: Project,
    model_number: int,
    predictions: Mapping[int, CasePrediction],
    rows: Mapping[int, Mapping[int, RowForecast]] | None = None,
) -> None:
    """Append each case's prediction, and settle the case. Labels still come first.

    `rows` has, by case and item, the predictions of the cases that are predicted by rows.
    """
    cases = _locked(project, list(predictions))
    if rows is not None:
        RowPrediction.objects.filter(case_id__among=predictions).delete()
        fresh = [
            (case_id, item_id, *each) for case_id in predictions for item_id, each in rows[case_id].items()
        ]
        insert_rows(RowPrediction, ["case_id", "item_id", *RowForecast._fields], fresh)
    insert_rows(
        Prediction,
        ["case_id", "model_number", *CasePrediction._fields, "code_id", "confidence"],
        [
            (case_id, model_number, *new, *(new.suggestions[0] if new.suggestions else (None, 0.0)))
            for case_id, new in predictions.items()
        ],
    )
    own = Prediction.objects.filter(case_id__among=predictions)
    latest = dict(own.values_list("case_id").annotate(Max("id")))
    _rewrite(
        project, cases, [case.facts._replace(prediction_id=latest[case.id]) for case in cases], predictions
    )


def dispute(project: Project, disputes: Mapping[int, tuple[int, float]]) -> None:
    """Replace the project's list of labels that the model strongly disputes, each with a code's chance."""
    earlier = project.cases.filter(dispute__isnull=False).values_list("pk", flat=True)
    revise(project, {case_id: {"dispute": disputes.get(case_id)} for case_id in {*earlier, *disputes}})


def _locked(project: Project, case_ids: list[int]) -> list[CaseRow]:
    cases = Case.objects.filter(pk__among=case_ids).order_by("pk").select_for_update(no_key=True)
    rows = cases.values_list("project_id", "pk", "twin_key", "revision", *Facts._fields, *CaseOutcome._fields)
    cut = len(Facts._fields)
    return [
        CaseRow(case_id, twin_key, revision, Facts._make(parts[:cut]), CaseOutcome._make(parts[cut:]))
        for project_id, case_id, twin_key, revision, *parts in rows
        if project_id == project.pk
    ]


def _rewrite(
    project: Project,
    cases: list[CaseRow],
    new_facts: list[Facts],
    predictions: Mapping[int, CasePrediction],
    relabelled: bool = False,
) -> None:
    # Read under the cases' locks: a move or a merge that commits later will come to these cases itself.
    project = Project.objects.select_related("rubricator").get(pk=project.pk)
    verdicts = verdicts_for(project, [case.id for case in cases], carry=True)
    refused = refused_codes([case.id for case in cases])
    new_facts = [
        facts._replace(refused=refused.get(case.id)) if facts.refused or case.id in refused else facts
        for case, facts in zip(cases, new_facts, strict=True)
    ]
    codes, totals, unpredicted = ProjectCodes(project), Changes(), CasePrediction([])
    changed, twin_keys, others = [], set(), {}
    rules = rules_in_force(project)
    effects, by_rows = rules.effects_in([case.id for case in cases]) if rules else {}, {}
    for case, facts in zip(cases, new_facts, strict=True):
        prediction, own = predictions.get(case.id, unpredicted), effects.get(case.id, NO_EFFECTS)
        if (prediction.by_rows or own.rows) and not (verdict := verdicts.get(case.id, NO_LABELS)).decisions:
            shared = RowForecast(
                *after_refusals(
                    prediction.suggestions, prediction.sure and not prediction.by_rows, facts.refused
                ),
                partial=prediction.partial,
            )
            by_rows[case.id] = NameState(facts, verdict, shared, prediction.by_rows, own)
    rows_of = rows_by_case(by_rows, codes.current) if by_rows else {}
    for old, facts in zip(cases, new_facts, strict=True):
        verdict, prediction = verdicts.get(old.id, NO_LABELS), predictions.get(old.id, unpredicted)
        effect = effects.get(old.id, NO_EFFECTS).name
        outcome = outcome_of(
            facts, verdict, prediction.suggestions, prediction.sure, codes, effect, partial=prediction.partial
        )
        if old.id in rows_of:
            outcome = outcome_by_rows(outcome, facts, rows_of[old.id], codes)
        new = CaseRow(old.id, old.twin_key, old.revision + relabelled, facts, outcome)
        if new != old:
            changed.append((old, new))
            totals.count(-1, old.facts, old.outcome)
            totals.count(1, facts, outcome)
        if (old.outcome.affected or outcome.affected) and outcome != old.outcome:
            twin_keys.add(old.twin_key)
        if old.outcome.split or outcome.split or old.outcome.groups or outcome.groups:
            others[old.id] = other_codes(verdict, outcome)
    _write(changed)
    totals.save(project)
    regroup(project, twin_keys)
    if others:
        OtherCode.objects.filter(case_id__among=others).delete()
        rows = [(case_id, code_id) for case_id, code_ids in others.items() for code_id in code_ids]
        insert_rows(OtherCode, ["case_id", "code_id"], rows)


def _write(changed: list[tuple[CaseRow, CaseRow]]) -> None:
    """Only the columns that change in some row are set: SQLite rewrites every index on a column that is."""
    if not changed:
        return
    olds, news = (
        [(row.revision, *row.facts, *row.outcome) for row in rows] for rows in zip(*changed, strict=True)
    )
    differs = list(map(ne, zip(*olds, strict=True), zip(*news, strict=True)))
    fields = compress(("revision", *Facts._fields, *CaseOutcome._fields), differs)
    rows = [(old.id, *compress(new, differs)) for (old, _), new in zip(changed, news, strict=True)]
    update_rows(Case, ["id", *fields], rows)
