"""The columns that a user may add to a coded file, beyond Keta's five."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.corpora.models import Upload
from annotation.labels.answers import Answer
from annotation.ledgers.links import Links, links_of
from annotation.ledgers.signed_rows import signed_ledger
from annotation.ledgers.values import RowValue, ValueFinding
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from workbooks.coded.answers import path_of
from workbooks.coded.wording import HEADERS

DECIDERS = {"en": ("rule", "model", "file"), "ru": ("правило", "модель", "файл")}

Values = tuple[RowValue, ...]
Cell = Callable[[Answer, Values], str]


class ExtraColumn(NamedTuple):
    description: str
    value: Cell
    attribute: bool = False
    linked: bool = False
    """Whether it needs the row's linked values."""


def extra_columns(project: Project, upload: Upload, wording: str = "") -> dict[str, ExtraColumn]:
    """By their `keta_` names. A signed file has those that it had."""
    signed = signed_ledger(project, upload)
    tree, links = (signed.tree, signed.about["links"]) if signed else (project.tree(), links_of(project))
    columns = {}
    for name in tree.attribute_names:
        header = f"keta_{name}"
        while header in HEADERS or header in columns:
            header += "_"
        plain = of_code(tree, partial(tree.hierarchy.attribute_of, name=name))
        cell = partial(_linked_value, list(links).index(name)) if name in links else plain
        columns[header] = ExtraColumn(name, cell, attribute=True, linked=name in links)
    if links:
        columns["keta_differences"] = ExtraColumn(
            _("Where the code differs from the file's own columns"), _differences(links), linked=True
        )
    columns["keta_decided_by"] = ExtraColumn(
        _("Who decided: a person, or the version of the model"),
        lambda answer, values: decider(answer, wording),
    )
    columns["keta_path"] = ExtraColumn(
        _("The code's path through the rubricator"), of_code(tree, partial(path_of, tree.hierarchy))
    )
    return columns


def decider(answer: Answer, wording: str = "") -> str:
    rule, model, file = DECIDERS[wording or "en"]
    if answer.decided_by:
        return answer.decided_by
    if answer.rule:
        return f"{rule} {answer.rule}"
    return f"{model} {answer.model_number}" if answer.model_number else file if answer.code_id else ""


def of_code(tree: Tree, value: Callable[[str], str]) -> Cell:
    cached, code_of = cache(value), tree.code_of
    return lambda answer, values: cached(code_of[answer.code_id]) if answer.code_id in code_of else ""


def _linked_value(place: int, answer: Answer, values: Values) -> str:
    return values[place].value


def _differences(links: Links) -> Cell:
    @cache
    def written(values: Values) -> str:
        pairs = zip(links.values(), values, strict=True)
        differing = [(columns[-1], own) for columns, own in pairs if own.finding == ValueFinding.DIFFERS]
        return "; ".join(f"{column}: {own.written} → {own.value}" for column, own in differing)

    return lambda answer, values: written(values)
