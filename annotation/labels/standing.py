"""Keeping cases in step with their labels and predictions. Nothing else writes a case."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from operator import ne
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation.labels.models import Case
from annotation.labels.rule import Facts, Standing, standing_of
from annotation.labels.tally import Changes
from annotation.labels.twins import regroup
from annotation.labels.verdict import NO_LABELS, current_code_ids, verdicts_for
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.storage.bulk import update_rows

Chance = tuple[int, float]
"""A code's id and its probability."""
Update = tuple[int, int, Sequence[Any], Standing, Standing]
"""A case's id, its revision, the values given to it, and its old and new standing."""


def settle(project: Project, case_ids: Iterable[int], *, relabelled: bool = False) -> None:
    """Work these cases' standing out again. `relabelled` makes the forms that show them stale."""
    revise(project, dict.fromkeys(case_ids, ()), relabelled=relabelled)


def revise(
    project: Project,
    values: Mapping[int, Sequence[Any]],
    fields: Sequence[str] = (),
    *,
    relabelled: bool = False,
) -> None:
    """Give each case its values for the fields, and settle it."""
    for batch in batches(sorted(values)):
        with transaction.atomic(savepoint=False):
            _revise(project, {case_id: values[case_id] for case_id in batch}, fields, relabelled)


def apply_predictions(
    project: Project,
    model_number: int,
    predictions: Mapping[int, tuple[Sequence[Chance], Chance | None, bool]],
) -> None:
    """Store each case's suggestions, sure ancestor and whether it is sure. Labels still come first."""
    values = {case_id: (*prediction, model_number) for case_id, prediction in predictions.items()}
    revise(project, values, ["suggestions", "ancestor", "sure", "model_number"])


def dispute(project: Project, disputes: Mapping[int, Chance]) -> None:
    """Replace the project's list of labels that the model strongly disputes."""
    earlier = project.cases.filter(dispute__isnull=False).values_list("pk", flat=True)
    values = dict.fromkeys(earlier, (None,)) | {case_id: (chance,) for case_id, chance in disputes.items()}
    revise(project, values, ["dispute"])


def release_blind_answers(project: Project) -> None:
    """After blind coding is switched off, the answers that waited for a second one count by themselves."""
    waiting = project.cases.filter(first_coder__isnull=False)
    settle(project, waiting.values_list("pk", flat=True), relabelled=True)


def _revise(
    project: Project, values: Mapping[int, Sequence[Any]], fields: Sequence[str], relabelled: bool
) -> None:
    stored = _locked(list(values))
    verdicts = verdicts_for(project, list(values))
    current = current_code_ids(project)
    code_of = project.tree().code_of if project.rubricator else {}
    among_facts = [(at, name) for at, name in enumerate(fields) if name in Facts._fields]
    updates: dict[bool, list[Update]] = defaultdict(list)
    shapes, tally = set(), Changes()
    for case_id, project_id, shape, revision, *parts in stored:
        if project_id != project.pk:
            continue
        old_facts, old = Facts._make(parts[: len(Facts._fields)]), Standing._make(parts[len(Facts._fields) :])
        given = values[case_id]
        facts = old_facts._replace(**{name: given[at] for at, name in among_facts})
        new = standing_of(facts, verdicts.get(case_id, NO_LABELS), current, code_of)
        if fields or relabelled or new != old:
            updates[new.state == old.state].append((case_id, revision + relabelled, given, old, new))
        tally.count(-1, old_facts, old)
        tally.count(1, facts, new)
        if (old.labelled or new.labelled) and new != old:
            shapes.add(shape)
    for alike in updates.values():
        _write(alike, fields)
    tally.save(project)
    regroup(project, shapes)


def _locked(case_ids: list[int]) -> QuerySet[Any]:
    # Selected by id alone: with the project in the query, SQLite would walk all of the project's cases.
    cases = Case.objects.filter(pk__among=case_ids).order_by("pk").select_for_update(no_key=True)
    return cases.values_list("pk", "project_id", "shape", "revision", *Facts._fields, *Standing._fields)


def _write(updates: list[Update], fields: Sequence[str]) -> None:
    """Only the columns that change in some row are set: SQLite rewrites every index on a column that is."""
    *_, olds, news = zip(*updates, strict=True)
    changed = list(map(ne, zip(*olds, strict=True), zip(*news, strict=True)))
    rows = [
        (case_id, revision, *given, *compress(new, changed)) for case_id, revision, given, _, new in updates
    ]
    update_rows(Case, ["id", "revision", *fields, *compress(Standing._fields, changed)], rows)
