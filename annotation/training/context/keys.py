"""A project's context columns and their transition keys, as the library takes them."""

from annotation.labels.successors import ProjectCodes
from annotation.projects.models import Project


def context_of(project: Project) -> tuple[list[str], dict[str, list[tuple[str, str]]]]:
    """A key follows later merges and editions."""
    marked, codes = list(project.marked_columns.order_by("id")), ProjectCodes(project)
    codes.look_up([code_id for column in marked for _, code_id in column.key])
    keys = {
        column.name: [(old, codes.code_of[heir]) for old, new in column.key for heir in codes.successors(new)]
        for column in marked
        if column.key
    }
    return [column.name for column in marked], keys
