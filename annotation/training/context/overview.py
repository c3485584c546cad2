"""Each column of a project's files, with whether it is context and what it is worth."""

from typing import NamedTuple

from annotation.projects.models import Project
from annotation.training.context.columns import columns_in_files
from annotation.training.context.trial import findings_of
from classifier.context.findings import Finding
from classifier.text.identity import fold


class ProjectColumn(NamedTuple):
    name: str
    values: list[str]
    marked: bool
    key_name: str
    finding: Finding | None


def context_overview(project: Project) -> list[ProjectColumn]:
    marked = {
        fold(name): (name, key)
        for name, key in project.marked_columns.order_by("id").values_list("name", "key_name")
    }
    in_files = {fold(name): (name, values) for name, values in columns_in_files(project).items()}
    findings = {fold(each["column"]): Finding(**each) for each in findings_of(project)}
    return [
        ProjectColumn(
            *in_files.get(key) or (marked[key][0], []),
            key in marked,
            marked.get(key, ("", ""))[1],
            findings.get(key),
        )
        for key in in_files | marked
    ]
