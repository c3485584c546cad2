"""The jobs that keep a project's model and predictions current, and asking for them.

The work is imported when it runs, since a page that only asks for a job should not load the methods.
"""

from datetime import timedelta
from typing import Any

from annotation.accounts.models import User
from annotation.jobs.kinds import JobKind, job_kind
from annotation.jobs.models import Job, JobQuerySet
from annotation.jobs.queue import enqueue
from annotation.jobs.run import FanOut, Run
from annotation.projects.models import Project, Role
from annotation.training.context.trial import try_columns  # noqa: F401 (a kind of job)
from annotation.training.models import ChangedCase
from annotation.training.predictions.stale_cases import FEW_CASES, stale_cases
from annotation.training.predictions.suggestions import coder_of
from annotation.training.proofs import mark_applied, survey_files
from annotation.training.versions.inputs import is_tainted, needs_training
from annotation.training.versions.retention import prune_model_files, prune_predictions
from annotation.training.versions.store import active_version
from classifier.messages import InputError, gettext_noop


def request(kind: JobKind, project: Project, by: User | None = None) -> Job:
    """A project has at most one job of a kind running, and one waiting."""
    return enqueue(kind, by=by, project_id=project.pk, unique_key=f"{kind.name}:{project.pk}")


def jobs_under_way(project: Project) -> JobQuerySet:
    """Until these end, the project's predictions may change."""
    return Job.objects.shown().active().of(train, classify).filter(project_id=project.pk)


@job_kind("train", role=Role.ADJUDICATOR, lane="long", title=gettext_noop("Training the model"))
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


@job_kind("classify", role=Role.ADJUDICATOR, title=gettext_noop("Coding the names"))
def classify(run: Run) -> dict[str, Any] | FanOut | None:
    from annotation.training.predictions.advised_cases import follow_advice
    from annotation.training.predictions.batches import classify_span, parts_of

    project = _project_of(run)
    version = active_version(project) if project else None
    if project is None or version is None:
        return None
    if version.precision != project.precision:
        version = coder_of(project).version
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


@job_kind("classify-end")
def count_classified(run: Run) -> dict[str, Any]:
    with run.step():
        mark_applied(run.job.project_id or 0)
    return {"cases": sum(result["cases"] for result in run.part_results())}


@job_kind("spread-corrections", title=gettext_noop("Applying decisions to similar names"))
def apply_decisions(run: Run) -> None:
    from annotation.training.predictions.neighbours import predict_neighbours

    project = _project_of(run)
    changes = list(
        ChangedCase.objects.filter(project=project).values_list("id", "case_id", "case__text__name")
    )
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


def _project_of(run: Run) -> Project | None:
    """None if it has been archived or deleted meanwhile, or has nothing to code to."""
    projects = Project.objects.filter(pk=run.job.project_id or 0, deleted=False, archived=False)
    return projects.exclude(rubricator=None).select_related("rubricator").first()
