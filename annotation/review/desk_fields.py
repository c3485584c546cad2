"""The columns and the code attributes that a project has chosen for its desk."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from annotation.corpora.models import Item
from annotation.projects.models import Project
from annotation.review.columns import headers_of
from annotation.review.models import DeskFields
from classifier.likeness import LETTERS

VALUES_SHOWN = 3
UNCHOSEN_COLUMNS = 4


class ColumnValues(NamedTuple):
    header: str
    values: list[str]
    """The first few among a name's rows."""
    more: bool


def chosen_fields(project: Project) -> DeskFields | None:
    return DeskFields.objects.filter(project=project).first()


def choose_fields(project: Project, columns: Collection[str], attributes: Collection[str]) -> None:
    names = project.tree().attribute_names
    fields = {
        "columns": [header for header in headers_of(project) if header in columns],
        "hidden_attributes": [name for name in names if name not in attributes],
    }
    DeskFields.objects.update_or_create(project=project, defaults=fields)


def column_values(
    items: Sequence[Item], chosen: DeskFields | None
) -> tuple[list[ColumnValues], list[ColumnValues]]:
    """Those to show, and the others. Until the project chooses, words that the rows share come first."""
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for item in items:
        for header, value in item.columns():
            values[header][value] = None
    columns = [
        ColumnValues(header, list(seen)[: 1 if len(seen) > VALUES_SHOWN else None], len(seen) > VALUES_SHOWN)
        for header, seen in values.items()
    ]
    if chosen:
        headers = chosen.columns
    else:
        telling = sorted(columns, key=lambda column: (not LETTERS.search(column.values[0]), column.more))
        headers = [column.header for column in telling[:UNCHOSEN_COLUMNS]]
    return (
        [column for column in columns if column.header in headers],
        [column for column in columns if column.header not in headers],
    )
