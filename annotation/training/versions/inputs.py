"""What a training depends on, and whether a project's model still follows from it."""

from typing import Any

from django.db.models import Count, Max

from annotation.labels.models import Action
from annotation.projects.models import Project
from annotation.training.versions.store import active_version, latest_version


def inputs_of(project: Project) -> dict[str, Any]:
    """A cheap summary. When it is unchanged, so would the model be."""
    settings = Project.objects.values("method", "language", "rubricator", "rubricator__revision").get(
        pk=project.pk
    )
    actions = project.actions.exclude(kind=Action.Kind.BULK_ACCEPT)
    return {
        "method": settings["method"],
        "language": settings["language"],
        "rubricator": settings["rubricator"],
        "rubricator_revision": settings["rubricator__revision"],
        "dictionaries": [
            list(pair) for pair in project.dictionaries.order_by("id").values_list("id", "revision")
        ],
        # Every change of labels appends an action.
        "actions": actions.aggregate(count=Count("id"), last=Max("id")),
    }


def needs_training(project: Project) -> bool:
    latest, active, now = latest_version(project), active_version(project), inputs_of(project)
    if latest is None or active is None:
        return True
    # Judged by the latest version, so that restoring an earlier one lasts until there is something new.
    restored = latest.inputs | {key: active.inputs[key] for key in ("method", "language")}
    return now != restored and not (latest.held_back and now == latest.inputs)
