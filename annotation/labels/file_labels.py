"""Labels that come from files. Every function here is safe to repeat after a crash."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Count, Q

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.labels.cases import case_ids_of
from annotation.labels.models import Action, Label, LabelItem
from annotation.labels.standing import settle
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.storage.bulk import insert_rows

Votes = Mapping[tuple[int, int], int]
"""By (text id, code id)."""


def record_file_labels(project: Project, upload: Upload, votes: Votes) -> None:
    """Set what a file says of these texts and codes. Zero votes take its earlier word back."""
    by_text: dict[int, dict[int, int]] = defaultdict(dict)
    for (text_id, code_id), count in votes.items():
        by_text[text_id][code_id] = count
    for text_ids in batches(sorted(by_text)):
        with transaction.atomic(savepoint=False):
            case_ids = case_ids_of(project, text_ids)
            _set_votes(project, upload, {case_ids[text_id]: by_text[text_id] for text_id in text_ids})


def file_votes(project: Project, upload: Upload) -> Votes:
    labels = Label.objects.live().filter(upload=upload, action__project=project, source=Label.Source.FILE)
    votes: dict[tuple[int, int], int] = defaultdict(int)
    for text_id, code_id, count in labels.values_list("case__text_id", "code_id", "votes"):
        votes[text_id, code_id] += count
    return dict(votes)


def record_row_changes(
    project: Project, upload: Upload, code_by_item: Mapping[int, int], by: User | None = None
) -> None:
    """Record the codes that a person changed in a coded workbook, once all of the upload's items are in.

    If the upload's other rows of that name differ, the text becomes a collision.
    """
    changes: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for item_ids in batches(code_by_item):
        recorded = LabelItem.objects.filter(item_id__among=item_ids).values_list(
            "item_id", "label__upload_id"
        )
        new_ids = set(item_ids) - {item_id for item_id, upload_id in recorded if upload_id == upload.pk}
        for item_id, text_id in Item.objects.filter(pk__in=new_ids).values_list("pk", "text_id"):
            changes[text_id][code_by_item[item_id]].append(item_id)
    for text_ids in batches(sorted(changes)):
        with transaction.atomic(savepoint=False):
            _add_row_labels(project, upload, {text_id: changes[text_id] for text_id in text_ids}, by)


def carry_rows(project: Project, new_by_old: Mapping[int, int]) -> None:
    """A row that replaces another of the same text, by their item ids, keeps the labels limited to it."""
    for old_ids in batches(new_by_old):
        links = LabelItem.objects.filter(item_id__in=old_ids).values_list(
            "label_id", "item_id", "label__case__project"
        )
        added = [(label_id, new_by_old[item_id]) for label_id, item_id, owner in links if owner == project.pk]
        insert_rows(LabelItem, ["label_id", "item_id"], added, unique=["label_id", "item_id"])


def withdraw_upload_labels(project: Project, upload: Upload, by: User | None = None) -> None:
    """Take back all that an upload said. Its labels stay in history."""
    labels = Label.objects.filter(upload=upload, action__project=project)
    with transaction.atomic(savepoint=False):
        standing = Action.objects.filter(pk__in=labels.values("action_id"), undone_by=None)
        if standing.exists():
            standing.update(undone_by=project.actions.create(kind=Action.Kind.UNDO, author=by))
    settle(project, labels.values_list("case_id", flat=True), relabelled=True)


def _set_votes(project: Project, upload: Upload, votes: dict[int, dict[int, int]]) -> None:
    said = defaultdict(list)
    fields = ("upload_id", "case_id", "code_id", "pk", "votes", "created_at")
    for label in (
        Label.objects.live()
        .filter(case_id__among=votes, source=Label.Source.FILE)
        .values_list(*fields, named=True)
    ):
        if label.upload_id == upload.pk:
            said[label.case_id, label.code_id].append(label)
    action = Action(project=project, kind=Action.Kind.IMPORT, author_id=upload.author_id)
    changes: list[tuple[Any, ...]] = []
    for case_id, by_code in votes.items():
        for code_id, count in by_code.items():
            earlier = said.get((case_id, code_id), [])
            if count == sum(label.votes for label in earlier):
                continue
            # A recount keeps its label's time: it is no new objection to a decision made since.
            changes += [
                (case_id, code_id, 0 if at else count, label.pk, label.created_at)
                for at, label in enumerate(earlier)
            ] or [(case_id, code_id, count, None, action.created_at)]
    if changed := {change[0] for change in changes}:
        action.texts = len(changed)
        action.save()
        shared = (action.pk, Label.Source.FILE.value, upload.author_id, upload.pk)
        names = [
            "case_id",
            "code_id",
            "votes",
            "supersedes_id",
            "created_at",
            "action_id",
            "source",
            "author_id",
            "upload_id",
        ]
        insert_rows(Label, names, [(*change, *shared) for change in changes])
        settle(project, changed, relabelled=True)


def _add_row_labels(
    project: Project, upload: Upload, changes: dict[int, dict[int, list[int]]], by: User | None
) -> None:
    case_ids = case_ids_of(project, list(changes))
    author = by or upload.author
    action = project.actions.create(kind=Action.Kind.IMPORT, author=author, texts=len(changes))
    in_upload = Count("id", filter=Q(upload=upload))
    rows = dict(Item.objects.filter(text_id__in=changes).values_list("text_id").annotate(rows=in_upload))
    shared = {"source": Label.Source.EDIT, "action": action, "author": author, "upload": upload}
    labels, named = [], []
    for text_id, by_code in changes.items():
        for code_id, item_ids in by_code.items():
            scope = Label.Scope.ALL if len(item_ids) == rows[text_id] else Label.Scope.CHOSEN
            labels.append(
                Label(case_id=case_ids[text_id], code_id=code_id, votes=len(item_ids), scope=scope, **shared)
            )
            named.append(item_ids)
    Label.objects.bulk_create(labels)
    links = [
        (label.pk, item_id) for label, item_ids in zip(labels, named, strict=True) for item_id in item_ids
    ]
    insert_rows(LabelItem, ["label_id", "item_id"], links)
    settle(project, case_ids.values(), relabelled=True)
