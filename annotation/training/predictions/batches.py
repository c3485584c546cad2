"""Storing a model's predictions in a project's cases."""

from collections.abc import Sequence
from math import ceil
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation.jobs.run import Run
from annotation.labels.models import Case
from annotation.labels.settlement import CasePrediction, apply_predictions
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.training.predictions.project_model import ProjectModel
from annotation.training.predictions.stale_cases import stale_cases
from annotation.training.predictions.suggestions import coder_of

BATCH = 5000
"""Texts given to the model at once."""
PART = 10_000
"""Cases that one worker takes at a time."""


class Stored(NamedTuple):
    """A case's text and the prediction that it holds."""

    id: int
    text__name: str
    prediction__model_number: int | None
    prediction__sure: bool | None
    prediction__suggestions: list[Any] | None

    def holds(self, model_number: int, new: CasePrediction) -> bool:
        return self[2:] == (model_number, new.sure, new.suggestions)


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
    done = 0
    for ids in batches([case_id for case_id, owner in span if owner == project_id], BATCH):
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
    project, number = coder.project, coder.version.number
    proposed = zip(batch, coder.propose([case.text__name for case in batch]), strict=True)
    changed = [(case.id, new) for case, new in proposed if not case.holds(number, new)]
    in_use = project.model_versions.filter(number=number, active=True, project__rubricator=project.rubricator)
    for step in run.chunks(changed, (begin, end)):
        with run.step():
            # The version that took over has a job of its own for these cases.
            if not in_use.exists():
                return
            apply_predictions(project, number, dict(step))
