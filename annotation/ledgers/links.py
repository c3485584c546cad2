"""Which column of a project's files holds which attribute of its rubricator."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django.db import transaction

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.ledgers.values import ValueFinding, compare, meaning_of, values_in
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

ROWS_SAMPLED = 400
LEAST_FITTING, LEAST_AGREEING = 0.8, 0.2

Links = dict[str, list[str]]
"""By attribute, the headers that its column has in the project's files."""


def links_of(project: Project) -> Links:
    links: Links = defaultdict(list)
    for attribute, column in project.attribute_links.order_by("pk").values_list("attribute", "column"):
        if column and project.rubricator and attribute in project.tree().attribute_names:
            links[attribute].append(column)
    return dict(links)


def written_in(cells: Sequence[Sequence[str]], columns: Sequence[str]) -> str:
    """What a row's stored cells say under any of these headers."""
    return next((value for header, value in cells if header in columns), "")


def linkable_columns(upload: Upload) -> list[str]:
    """The headers under which its items keep their cells."""
    layouts = [layout for layout in layouts_of(upload) if layout.include]
    return list(dict.fromkeys(name for layout in layouts for name, _ in layout.other_columns))


@transaction.atomic
def link_attribute(project: Project, upload: Upload, attribute: str, column: str) -> None:
    """Say which of this file's columns holds the attribute, or that none does. Later files follow it."""
    if attribute not in project.tree().attribute_names:
        raise InputError(gettext_noop("The rubricator has no attribute “%(name)s”."), name=attribute)
    columns = linkable_columns(upload)
    if column and column not in columns:
        raise InputError(gettext_noop("The file has no column “%(name)s”."), name=column)
    project.attribute_links.filter(attribute=attribute, column__in=["", *columns]).delete()
    project.attribute_links.create(attribute=attribute, column=column)


def likely_links(project: Project, upload: Upload) -> dict[str, str]:
    """For attributes that nobody has spoken of, the column that looks like theirs."""
    tree = project.tree()
    if not tree.attribute_names:
        return {}
    said = project.attribute_links.filter(column__in=["", *linkable_columns(upload)]).values_list("attribute")
    rows = _sample(project, upload, tree)
    guesses = {name: _likely_column(tree, name, rows) for name in tree.attribute_names if (name,) not in said}
    return {name: column for name, column in guesses.items() if column}


def _sample(project: Project, upload: Upload, tree: Tree) -> list[tuple[str | None, Any]]:
    """Rows from all over the file, each as its code and its cells."""
    first = upload.items.order_by("pk").values_list("pk", flat=True).first() or 0
    sampled = range(first, first + upload.rows, upload.rows // ROWS_SAMPLED + 1)
    items = list(upload.items.filter(pk__among=sampled).values_list("text_id", "cells"))
    codes = dict(project.cases.filter(text_id__among=[text for text, _ in items]).values_list("text", "code"))
    return [(tree.code_of.get(codes.get(text_id) or 0), cells) for text_id, cells in items]


def _likely_column(tree: Tree, attribute: str, rows: list[tuple[str | None, Any]]) -> str:
    """Quantities fit depreciation groups too, so the column must also go along with the rows' codes."""
    seen: dict[str, list[tuple[str | None, str]]] = defaultdict(list)
    for code, cells in rows:
        for header, written in cells:
            seen[header].append((code, written))
    meanings, scores = _meanings(tree, attribute), Counter[str]()
    for header, pairs in seen.items():
        if fold(header) == fold(attribute):
            return header
        said = [meaning_of(written) for _, written in pairs]
        if len(set(said)) > 1 and sum(each in meanings for each in said) >= LEAST_FITTING * len(pairs):
            allowed = [(tree.hierarchy.attribute_of(code, attribute), cell) for code, cell in pairs if code]
            agreeing = sum(compare(*pair).finding == ValueFinding.AGREES for pair in allowed)
            if agreeing > LEAST_AGREEING * len(pairs):
                scores[header] = agreeing
    return max(scores, key=scores.__getitem__, default="")


@lru_cache(maxsize=32)
def _meanings(tree: Tree, attribute: str) -> set[str | float]:
    lists = {node.attributes.get(attribute, "") for node in tree.hierarchy}
    return {meaning_of(value) for allowed in lists for value in values_in(allowed)}
