"""The columns that a user may add to a coded file, beyond Keta's five."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.labels.answers import Answer
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from workbooks.coded.answers import KETA_COLUMNS, attribute_of, path_of


class ExtraColumn(NamedTuple):
    description: str
    value: Callable[[Answer], str]
    attribute: bool = False


def extra_columns(project: Project) -> dict[str, ExtraColumn]:
    """By the name in the file's header."""
    columns = {
        "keta_decided_by": ExtraColumn(_("Who decided: a person, or the version of the model"), decider)
    }
    tree = project.tree()
    columns["keta_path"] = ExtraColumn(
        _("The code's path through the rubricator"), of_code(tree, partial(path_of, tree.hierarchy))
    )
    attributes = {}
    for name in tree.attribute_names:
        header = f"keta_{name}"
        while header in KETA_COLUMNS or header in columns:
            header += "_"
        attributes[header] = ExtraColumn(
            name, of_code(tree, partial(attribute_of, tree.hierarchy, name=name)), attribute=True
        )
    return attributes | columns


def decider(answer: Answer) -> str:
    if answer.decided_by:
        return answer.decided_by
    if answer.rule:
        return f"rule {answer.rule}"
    return f"model {answer.model_number}" if answer.model_number else "file" if answer.code_id else ""


def of_code(tree: Tree, value: Callable[[str], str]) -> Callable[[Answer], str]:
    cached = cache(value)
    return lambda answer: cached(tree.code_of[answer.code_id]) if answer.code_id in tree.code_of else ""
