"""A cheap summary of all that a training depends on. When it is unchanged, so would the model be."""

from typing import Any

from django.db.models import Count, Max

from annotation.labels.models import Action
from annotation.projects.models import Project


def inputs_of(project: Project) -> dict[str, Any]:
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
