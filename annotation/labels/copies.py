"""Copying a project's standing labels into another, which has other files."""

from collections.abc import Callable, Sequence
from typing import Any

from annotation.corpora.texts import store_texts
from annotation.labels.cases import case_ids_of
from annotation.labels.models import Action, Label
from annotation.labels.settlement import settle
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows

KEPT = ("source", "author_id", "votes", "scope", "created_at")


def copy_labels(case_ids: Sequence[int], project: Project, code_ids: Callable[[int], int | None]) -> int:
    """Give the project these cases' labels, with their authors and times, and count them.

    `code_ids` gives a code's id in this project. An act's labels stay together, but as an import: last
    year's answer can be overruled here, not undone.
    """
    standing = Label.objects.live().filter(case_id__among=case_ids).order_by("created_at", "pk")
    fields = ("case__text__folded", "case__text__name", "action_id", "code_id", *KEPT)
    labels: list[Any] = [row for row in standing.values_list(*fields) if row[3] is None or code_ids(row[3])]
    text_of = store_texts(project.corpus, {folded: name for folded, name, *_ in labels})
    case_of = case_ids_of(project, list(text_of.values()))
    acts = {
        action_id: Action(project=project, kind=Action.Kind.IMPORT, author_id=author_id, created_at=time)
        for _, _, action_id, _, _, author_id, _, _, time in labels
    }
    Action.objects.bulk_create(acts.values())
    rows = [
        (case_of[text_of[folded]], acts[action_id].pk, code_id and code_ids(code_id), *kept)
        for folded, _, action_id, code_id, *kept in labels
    ]
    insert_rows(Label, ["case_id", "action_id", "code_id", *KEPT], rows)
    settle(project, case_of.values(), relabelled=True)
    return len(rows)
