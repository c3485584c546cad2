"""Storing a model's predictions in a project's cases."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.jobs.run import Run
from annotation.labels.models import Case
from annotation.labels.standing import apply_predictions
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows
from annotation.training.models import ModelVersion, Prediction
from annotation.training.predictions.project_model import CasePrediction, ProjectModel
from annotation.training.predictions.stale_cases import stale_cases
from annotation.training.predictions.suggestions import coder_of

BATCH = 5000
"""Texts given to the model at once."""
PART = 10_000
"""Cases that one worker takes at a time."""


class Stored(NamedTuple):
    """A case's text and the prediction that it holds."""

    id: int
    name: str
    model_number: int | None
    sure: bool
    suggestions: list[Any]


def stored(cases: QuerySet[Case], limit: int = BATCH) -> list[Stored]:
    rows = cases.order_by("id").values_list("id", "text__name", "model_number", "sure", "suggestions")
    return [Stored(*row) for row in rows[:limit]]


def parts_of(ids: Sequence[int]) -> list[dict[str, int]]:
    """Even spans of the sorted ids."""
    size = ceil(len(ids) / ceil(len(ids) / PART))
    spans = (ids[start : start + size] for start in range(0, len(ids), size))
    return [{"first": span[0], "last": span[-1], "cases": len(span)} for span in spans]


def classify_span(run: Run, project_id: int, first: int, last: int, cases: int) -> int:
    """Predict the stale cases with these ids. What was stored is no longer stale, so a rerun skips it."""
    done = 0
    while True:
        # Afresh for each batch, so that a long job follows new decisions and settings.
        coder = coder_of(Project.objects.select_related("rubricator").get(pk=project_id))
        batch = stored(stale_cases(coder.project, coder.version, (first, last)))
        store_predictions(run, coder, batch, done / cases, (done + len(batch)) / cases)
        done += len(batch)
        if len(batch) < BATCH:
            return done
        first = batch[-1].id + 1


def store_predictions(
    run: Run, coder: ProjectModel, batch: list[Stored], begin: float = 0, end: float = 1
) -> None:
    """`begin` and `end` are the job's progress before and after."""
    number = coder.version.number
    changed = [
        (case, proposal)
        for case, proposal in zip(batch, coder.propose([case.name for case in batch]), strict=True)
        if (case.model_number, case.sure, case.suggestions) != (number, proposal.sure, proposal.suggestions)
    ]
    for step in run.chunks(changed, (begin, end)):
        predictions = {case.id: proposal[:3] for case, proposal in step}
        records = [_record(case, coder.version, new) for case, new in step if _is_news(case, number, new)]
        with run.step():
            project = _project_coded_by(coder.version.pk, coder.project.rubricator_id).first()
            # The version that took over has a job of its own for these cases.
            if project is None:
                return
            apply_predictions(project, number, predictions)
            insert_rows(
                Prediction, ["case_id", "version_id", "code_id", "confidence", "sure", "corrected"], records
            )


def _project_coded_by(version_id: int, rubricator_id: int | None) -> QuerySet[Project]:
    """As it is now, since codes may have been added and used while the model worked."""
    projects = Project.objects.select_related("rubricator").filter(rubricator=rubricator_id)
    return projects.filter(model_versions=version_id, model_versions__active=True)


def _is_news(case: Stored, number: int, new: CasePrediction) -> bool:
    """A confidence that only drifts with each nearby decision would flood the history."""
    codes = [[code for code, _ in suggestions[:1]] for suggestions in (case.suggestions, new.suggestions)]
    return case.model_number != number or case.sure != new.sure or codes[0] != codes[1]


def _record(case: Stored, version: ModelVersion, new: CasePrediction) -> tuple[Any, ...]:
    code_id, confidence = new.suggestions[0] if new.suggestions else (None, 0.0)
    return case.id, version.pk, code_id, confidence, new.sure, new.corrected
