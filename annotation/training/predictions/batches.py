"""Storing a model's predictions in a project's cases."""

from collections.abc import Sequence
from itertools import accumulate, groupby
from math import ceil
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.corpora.models import Item
from annotation.jobs.run import Run
from annotation.labels.groups import RowForecast, row_forecasts
from annotation.labels.models import Case
from annotation.labels.settlement import CasePrediction, apply_predictions, revise
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.training.models import ModelVersion
from annotation.training.predictions.project_model import ProjectModel
from annotation.training.predictions.rows import propose_by_rows
from annotation.training.predictions.stale_cases import stale_cases
from annotation.training.predictions.suggestions import coder_of
from annotation.training.proofs import survey_file

BATCH = 5000
"""Texts given to the model at once."""
ROWS = 20_000
"""Rows given to it at once, if it reads their other columns."""
PART = 10_000
"""Cases that one worker takes at a time."""


class Stored(NamedTuple):
    """A case's text and the prediction that it holds."""

    id: int
    text_id: int
    text__name: str
    rows: int
    prediction__model_number: int | None
    prediction__sure: bool | None
    prediction__suggestions: list[Any] | None
    prediction__stamp: str | None

    def holds(self, model_number: int, new: CasePrediction) -> bool:
        return self[4:] == (model_number, new.sure, new.suggestions, new.stamp)


def stored(cases: QuerySet[Case]) -> list[Stored]:
    return list(map(Stored._make, cases.order_by("id").values_list(*Stored._fields)))


def parts_of(ids: Sequence[int]) -> list[dict[str, int]]:
    """Even spans of the sorted ids."""
    size = ceil(len(ids) / ceil(len(ids) / PART))
    spans = (ids[start : start + size] for start in range(0, len(ids), size))
    return [{"first": span[0], "last": span[-1], "cases": len(span)} for span in spans]


def classify_span(run: Run, project_id: int, first: int, last: int, cases: int) -> int:
    """Predict the stale cases with these ids. What was stored is no longer stale, so a rerun skips it."""
    span = Case.objects.filter(id__range=(first, last)).order_by("id").values_list("id", "project_id")
    return _classify(run, project_id, [case_id for case_id, owner in span if owner == project_id], cases)


def classify_file(run: Run, project: Project, version: ModelVersion, upload_id: int) -> int:
    """Test one file and predict its stale cases."""
    if (proof := survey_file(project, version, upload_id)) is None:
        return 0
    texts = Item.objects.filter(upload=upload_id, counted=True).values("text")
    ids = sorted(project.cases.filter(text__in=texts).values_list("id", flat=True))
    done = _classify(run, project.pk, ids, len(ids))
    with run.step():
        project.file_proofs.filter(pk=proof.pk).update(applied=proof.revision)
    return done


def _classify(run: Run, project_id: int, case_ids: list[int], cases: int) -> int:
    done = 0
    for ids in batches(case_ids, BATCH):
        # Afresh for each batch, so that a long job follows new decisions and settings.
        coder = coder_of(Project.objects.select_related("rubricator").get(pk=project_id))
        batch = stored(stale_cases(coder.project, coder.version, Case.objects.filter(id__among=ids)))
        store_predictions(run, coder, batch, done / cases, (done + len(batch)) / cases)
        done += len(batch)
    return done


def store_predictions(
    run: Run, coder: ProjectModel, batch: list[Stored], begin: float = 0, end: float = 1
) -> None:
    """`begin` and `end` are the job's progress before and after."""
    number = coder.version.number
    if not (coder.model.columns or (coder.rules and coder.rules.limits_rows)):
        proposed = zip(batch, coder.propose([case.text__name for case in batch]), strict=True)
        changed = [(case.id, new) for case, new in proposed if not case.holds(number, new)]
        _store(run, coder, changed, None, (begin, end))
        return
    before = accumulate(case.rows for case in batch)
    parts = [list(part) for _, part in groupby(batch, lambda case: next(before) // ROWS)]
    for done, part in enumerate(parts):
        found = propose_by_rows(coder, {case.text_id: case.text__name for case in part})
        rows = {case.id: found[case.text_id][1] for case in part}
        held = row_forecasts([case.id for case in part])
        changed = [
            (case.id, found[case.text_id][0])
            for case in part
            if not (case.holds(number, found[case.text_id][0]) and rows[case.id].items() <= held.items())
        ]
        start, stop = (begin + (end - begin) * at / len(parts) for at in (done, done + 1))
        _store(run, coder, changed, rows, (start, stop))


def _store(
    run: Run,
    coder: ProjectModel,
    changed: list[tuple[int, CasePrediction]],
    rows: dict[int, dict[int, RowForecast]] | None,
    progress: tuple[float, float],
) -> None:
    project, number = coder.project, coder.version.number
    in_use = project.model_versions.filter(number=number, active=True, project__rubricator=project.rubricator)
    for step in run.chunks(changed, progress):
        with run.step():
            # The version that took over has a job of its own for these cases.
            if not in_use.exists():
                return
            apply_predictions(project, number, dict(step), rows)


def forget_version(run: Run, version: ModelVersion) -> None:
    """Leave the project with no model, and its names with no prediction."""
    predicted = version.project.cases.exclude(prediction=None, dispute__isnull=True)
    for case_ids in run.chunks(list(predicted.values_list("pk", flat=True))):
        with run.step():
            revise(version.project, {pk: {"prediction_id": None, "dispute": None} for pk in case_ids})
    with run.step():
        ModelVersion.objects.filter(pk=version.pk).update(active=False)
