"""The jobs that keep a project's model and predictions current, and asking for them.

The work is imported when it runs, since a page that only asks for a job should not load the methods.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db.models import Sum

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.jobs.kinds import MANY_ROWS, JobKind, job_kind
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import FanOut, Run
from annotation.labels.models import Case, Prediction
from annotation.projects.models import Project, Role
from annotation.storage.planner import refresh_statistics
from annotation.training.context.trial import try_columns  # noqa: F401 (a kind of job)
from annotation.training.models import ChangedCase
from annotation.training.predictions.stale_cases import FEW_CASES, stale_cases
from annotation.training.predictions.suggestions import coder_of
from annotation.training.proofs import mark_applied, survey_files
from annotation.training.versions.inputs import is_tainted, needs_training, taught_actions
from annotation.training.versions.retention import prune_model_files, prune_predictions
from annotation.training.versions.store import active_version
from classifier.messages import InputError, gettext_noop


def request(kind: JobKind, project: Project, by: User | None = None) -> Job:
    """A project has at most one job of a kind running, and one waiting."""
    large = kind in SIZES and SIZES[kind](project) > MANY_ROWS
    return enqueue(kind, by=by, project_id=project.pk, unique_key=f"{kind.name}:{project.pk}", large=large)


def request_coding(project: Project, upload: Upload, by: User | None = None) -> None:
    """Have a small file coded by the model in use, however long the rest of the project takes."""
    if upload.rows <= MANY_ROWS and active_version(project):
        key = f"{classify.name}:{project.pk}:{upload.pk}"
        enqueue(classify, by=by, project_id=project.pk, unique_key=key, upload=upload.pk)


def jobs_under_way(project: Project) -> JobQuerySet:
    """Until these end, the project's predictions may change."""
    return Job.objects.shown().active().of(train, classify).filter(project_id=project.pk)


@job_kind("train", role=Role.ADJUDICATOR, lane="medium", title=gettext_noop("Training the model"))
def train(run: Run) -> dict[str, Any] | None:
    from annotation.training.predictions.batches import forget_version
    from annotation.training.versions.trainer import train_version

    project = _project_of(run)
    if run.cursor or project is None:
        return None
    if not needs_training(project):
        with run.step():
            request(classify, project, run.job.created_by)
        return None
    try:
        version = train_version(project.pk, run)
    except InputError:
        # With no labels left, some methods learn nothing. The old model must go all the same.
        if (active := active_version(project)) and is_tainted(active):
            forget_version(run, active)
        raise
    return {"version": version.number, "active": version.active}


@job_kind("classify", role=Role.ADJUDICATOR, if_large="medium", title=gettext_noop("Coding the names"))
def classify(run: Run) -> dict[str, Any] | FanOut | None:
    from annotation.training.predictions.advised_cases import follow_advice
    from annotation.training.predictions.batches import classify_file, classify_span, parts_of

    project = _project_of(run)
    version = active_version(project) if project else None
    if project is None or version is None:
        return None
    if version.precision != project.precision:
        version = coder_of(project).version
    if "upload" in run.params:
        return {"cases": classify_file(run, project, version, run.params["upload"])}
    survey_files(project, version)
    follow_advice(run, project, version)
    ids = list(stale_cases(project, version).order_by("id").values_list("id", flat=True))
    if len(ids) > FEW_CASES:
        parts = [part | {"project_id": project.pk} for part in parts_of(ids)]
        return FanOut(classify_part, parts, then=count_classified)
    cases = classify_span(run, project.pk, ids[0], ids[-1], len(ids)) if ids else 0
    with run.step():
        mark_applied(project.pk)
    return {"cases": cases}


@job_kind("fetch-encoder", lane="long", title=gettext_noop("Fetching the encoder"))
def fetch_encoder(run: Run) -> dict[str, Any] | None:
    from annotation.training.encoders import adopt_encoder

    project = Project.objects.filter(pk=run.job.project_id or 0, deleted=False).first()
    return {"name": adopt_encoder(project, run.params["name"], run)} if project else None


@job_kind("classify-part", lane="long")
def classify_part(run: Run) -> dict[str, Any]:
    from annotation.training.predictions.batches import classify_span

    return {"cases": classify_span(run, **run.params)}


@job_kind("classify-end", if_large="quick")
def count_classified(run: Run) -> dict[str, Any]:
    refresh_statistics(Case, Prediction)
    with run.step():
        mark_applied(run.job.project_id or 0)
    return {"cases": sum(result["cases"] for result in run.part_results())}


@job_kind("spread-corrections", title=gettext_noop("Applying decisions to similar names"))
def apply_decisions(run: Run) -> None:
    from annotation.training.predictions.neighbours import MOST_FOLLOWED, predict_neighbours

    project = _project_of(run)
    waiting = ChangedCase.objects.filter(project=project, id__gt=0 if run.job.large else _left_to_large(run))
    changes = list(waiting.values_list("id", "case_id", "case__text__name"))
    many = len({case_id for _, case_id, _ in changes}) > MOST_FOLLOWED
    if project and many and not run.job.large and SIZES[classify](project) > MANY_ROWS:
        # The whole project is predicted again, and the desk's next answers must not wait for that.
        with run.step():
            key, last = f"{run.job.unique_key}:all", max(changes)[0]
            job = enqueue(apply_decisions, project_id=project.pk, unique_key=key, large=True)
            Job.objects.filter(pk=job.pk).update(params={"last": last})
        return
    if project and changes and active_version(project):
        predict_neighbours(run, project, {case_id: name for _, case_id, name in changes})
    with run.step():
        ChangedCase.objects.filter(id__among=[change[0] for change in changes]).delete()


@job_kind(
    "prune-models",
    lane="background",
    title=gettext_noop("Removing old predictions and model files"),
    every=timedelta(days=1),
)
def prune(run: Run) -> dict[str, Any]:
    return {"predictions": prune_predictions(run), "model_files": prune_model_files()}


SIZES: dict[JobKind, Callable[[Project], int]] = {
    train: lambda project: taught_actions(project).aggregate(labels=Sum("texts", default=0))["labels"],
    classify: lambda project: project.corpus.count_rows(),
}


def _left_to_large(run: Run) -> int:
    """The id of the last changed case that a large job has in hand."""
    large = Job.objects.active().of(apply_decisions).filter(project_id=run.job.project_id or 0, large=True)
    return max((job.params["last"] for job in large), default=0)


def _project_of(run: Run) -> Project | None:
    """None if it has been archived or deleted meanwhile, or has nothing to code to."""
    projects = Project.objects.filter(pk=run.job.project_id or 0, deleted=False, archived=False)
    return projects.exclude(rubricator=None).select_related("rubricator").first()
