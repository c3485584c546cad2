"""What a training depends on, and whether a project's model still follows from it."""

from typing import Any

from django.db.models import Count, Max, QuerySet

from annotation.labels.models import Action
from annotation.labels.project_rules import rules_in_force
from annotation.projects.models import Project
from annotation.training.models import ChangedCase, EncoderChoice, ModelVersion
from annotation.training.predictions.stale_cases import RULES_MARK, limits_stamp, open_to_prediction
from annotation.training.versions.store import active_version, latest_version


def taught_actions(project: Project) -> QuerySet[Action]:
    return project.actions.exclude(kind=Action.Kind.BULK_ACCEPT)


def inputs_of(project: Project) -> dict[str, Any]:
    """A cheap summary. When it is unchanged, so would the model be."""
    settings = Project.objects.values("method", "language", "rubricator", "rubricator__revision").get(
        pk=project.pk
    )
    actions = taught_actions(project).filter(waiting=None)
    marked = [
        [name, str(time)]
        for name, time in project.marked_columns.order_by("id").values_list("name", "changed_at")
    ]
    # Left out when empty, so that a version from before they existed still counts as current.
    optional = {"context": marked, "encoder": EncoderChoice.name_for(project)}
    return {key: value for key, value in optional.items() if value} | {
        "method": settings["method"],
        "language": settings["language"],
        "rubricator": settings["rubricator"],
        "rubricator_revision": settings["rubricator__revision"],
        "dictionaries": [
            list(pair) for pair in project.dictionaries.order_by("id").values_list("id", "revision")
        ],
        # Every change of labels appends an action, which counts here once all its labels are written.
        "actions": actions.aggregate(count=Count("id"), last=Max("id")),
    }


def needs_training(project: Project) -> bool:
    latest, active, now = latest_version(project), active_version(project), inputs_of(project)
    if latest is None or active is None or is_tainted(active):
        return True
    # Judged by the latest version, so that restoring an earlier one lasts until there is something new.
    restored = latest.inputs | {key: active.inputs[key] for key in ("method", "language")}
    return now != restored and not (latest.held_back and now == latest.inputs)


def is_tainted(version: ModelVersion) -> bool:
    """Whether it may have learned from labels that were undone or withdrawn after it read them."""
    undoings = Action.objects.filter(project=version.project_id, kind=Action.Kind.UNDO)
    undone = Action.objects.filter(
        undone_by__in=undoings.filter(pk__gt=version.inputs["actions"]["last"] or 0)
    )
    return undone.filter(created_at__lt=version.created_at).exclude(kind=Action.Kind.BULK_ACCEPT).exists()


def clean_version(project: Project) -> ModelVersion | None:
    """The version in use or, until a tainted one is replaced, the last before it that is not."""
    active = active_version(project)
    if active is None or not is_tainted(active):
        return active
    earlier = project.model_versions.filter(number__lt=active.number, held_back=False).exclude(file="")
    versions = earlier.defer("report", "curve", "confusions").order_by("-number")
    return next((version for version in versions if version.usable and not is_tainted(version)), None)


def model_is_current(project: Project) -> bool:
    """False while the model, or a stored prediction, bears a trace of labels or rules that were taken back.

    Jobs are then under way, unless they failed or were cancelled: `bring_up_to_date` asks for them again.
    """
    active = active_version(project)
    if active is None:
        return True
    undone = ChangedCase.objects.filter(project=project, case__labels__action__undone_by__isnull=False)
    if is_tainted(active) or undone.exists():
        return False
    if project.rule_lists.exists():
        held = open_to_prediction(project.cases.filter(prediction__isnull=False))
        stamp = limits_stamp(rules_in_force(project))
        outdated = (
            held.exclude(prediction__stamp__endswith=stamp)
            if stamp
            else held.filter(prediction__stamp__contains=RULES_MARK)
        )
        if outdated.exists():
            return False
    others = project.cases.exclude(prediction__model_number=active.number)
    earlier = open_to_prediction(others).values("prediction__model_number")
    return not any(map(is_tainted, project.model_versions.filter(number__in=earlier)))
