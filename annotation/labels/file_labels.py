"""Labels that come from files. Every function here is safe to repeat after a crash."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Count, Q

from annotation.accounts.models import User
from annotation.corpora.models import Item, Upload
from annotation.labels.cases import case_ids_of
from annotation.labels.models import Action, Label, LabelItem
from annotation.labels.settlement import settle
from annotation.labels.successors import ProjectCodes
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
    codes = ProjectCodes(project)
    for text_id, code_id, count in labels.values_list("case__text_id", "code_id", "votes"):
        votes[text_id, codes.heir(code_id)] += count
    return dict(votes)


def record_row_changes(
    project: Project, upload: Upload, code_by_item: Mapping[int, int], source_id: int | None = None
) -> None:
    """Set the codes that a person changed in a coded workbook, and take back those that are not given.

    If a name's other rows differ, in it or in the upload that it was made from, the text becomes a collision.
    """
    live = Label.objects.live().filter(upload=upload, action__project=project, source=Label.Source.EDIT)
    recorded = set(
        LabelItem.objects.filter(label__in=live, item__upload=upload).values_list("item_id", flat=True)
    )
    text_of = dict(Item.objects.filter(pk__among=recorded | set(code_by_item)).values_list("pk", "text_id"))
    changes: dict[int, dict[int, list[int]]] = {text_of[item]: {} for item in recorded ^ set(code_by_item)}
    for item_id, code_id in code_by_item.items():
        if text_of[item_id] in changes:
            changes[text_of[item_id]].setdefault(code_id, []).append(item_id)
    for text_ids in batches(sorted(changes)):
        with transaction.atomic(savepoint=False):
            earlier = list(live.filter(case__text_id__among=text_ids))
            _set_row_labels(project, upload, {text: changes[text] for text in text_ids}, earlier, source_id)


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


def restore_upload_labels(project: Project, upload: Upload, since: datetime) -> None:
    """Undo a withdrawal that began at that time."""
    labels = Label.objects.filter(upload=upload, action__project=project)
    withdrawn = Action.objects.filter(pk__in=labels.values("action_id"), undone_by__created_at__gte=since)
    with transaction.atomic(savepoint=False):
        if withdrawn.update(undone_by=None):
            project.actions.create(kind=Action.Kind.IMPORT, author_id=upload.author_id)
    settle(project, labels.values_list("case_id", flat=True), relabelled=True)


def _set_votes(project: Project, upload: Upload, votes: dict[int, dict[int, int]]) -> None:
    said, codes = defaultdict(list), ProjectCodes(project)
    fields = ("upload_id", "case_id", "code_id", "pk", "votes", "created_at")
    for label in (
        Label.objects.live()
        .filter(case_id__among=votes, source=Label.Source.FILE)
        .values_list(*fields, named=True)
    ):
        if label.upload_id == upload.pk:
            said[label.case_id, codes.heir(label.code_id)].append(label)
    action = Action(project=project, kind=Action.Kind.IMPORT, author_id=upload.author_id)
    changes: list[tuple[Any, ...]] = []
    for case_id, by_code in votes.items():
        for code_id, count in by_code.items():
            earlier = said.get((case_id, code_id), [])
            if count == sum(label.votes for label in earlier):
                continue
            # A file spoke when it was imported, so a recount is no objection to a decision made since.
            changes += [
                (case_id, code_id, 0 if at else count, label.pk, label.created_at)
                for at, label in enumerate(earlier)
            ] or [(case_id, code_id, count, None, upload.imported_at)]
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


def _set_row_labels(
    project: Project,
    upload: Upload,
    changes: dict[int, dict[int, list[int]]],
    earlier: list[Label],
    source_id: int | None,
) -> None:
    case_ids = case_ids_of(project, list(changes))
    action = project.actions.create(kind=Action.Kind.IMPORT, author=upload.author, texts=len(changes))
    in_upload = Count("id", filter=Q(upload=upload) | Q(upload=source_id or 0, counted=True))
    rows = dict(Item.objects.filter(text_id__among=changes).values_list("text_id").annotate(rows=in_upload))
    shared = {"source": Label.Source.EDIT, "action": action, "author": upload.author, "upload": upload}
    shared["created_at"] = upload.imported_at
    Label.objects.bulk_create(
        Label(case_id=old.case_id, code_id=old.code_id, votes=0, supersedes=old, **shared) for old in earlier
    )
    labels, named = [], []
    for text_id, by_code in changes.items():
        for code_id, item_ids in by_code.items():
            scope = Label.Scope.ALL if len(item_ids) >= rows[text_id] else Label.Scope.CHOSEN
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
