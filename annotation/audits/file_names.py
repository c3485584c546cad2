"""A file's names as arrays, for estimates and for drawing checks."""

from typing import NamedTuple

import numpy as np
from django.db.models import Count, F, Q, Sum
from django.db.models.functions import Abs

from annotation.corpora.models import Item
from annotation.labels.models import HAS_ROWS, OPEN, Action, Case
from annotation.projects.models import Project
from annotation.training.proofs import files_of, in_files
from classifier.prediction import UNATTENDED

State = Case.State


class FileNames(NamedTuple):
    case_ids: np.ndarray
    rows: np.ndarray
    money: np.ndarray
    confidence: np.ndarray
    settled: np.ndarray
    """By a person, a rule or a label, and so taken to be right."""
    unattended: np.ndarray
    checkable: np.ndarray
    """Only the model speaks for it, and no earlier file has it."""


def names_in(project: Project, upload_id: int) -> FileNames:
    cases, files = project.cases.filter(HAS_ROWS), list(files_of(project).values_list("pk", flat=True))
    items = Item.objects.filter(upload=upload_id, counted=True).order_by()
    if files != [upload_id]:
        cases = cases.filter(text__in=items.values("text"))
    found = list(cases.values_list("pk", "text_id", "confidence", "rows", "amount", "state"))
    case_ids, text_ids, confidence, rows, amounts = (
        np.array([case[at] for case in found]) for at in range(5)
    )
    states, money = np.array([case[5] for case in found], str), np.abs(amounts)
    # Only a name of several rows may have some in other files, or amounts of both signs.
    repeated = np.flatnonzero(rows > 1)
    several = text_ids[repeated].tolist()
    by_file = Item.objects.filter(text_id__among=several, counted=True).values_list("text_id", "upload_id")
    totals = by_file.annotate(Count("pk"), money=Sum(Abs("amount"), default=0.0)).order_by()
    of_text = {text_id: (count, total) for text_id, file, count, total in totals if file == upload_id}
    rows[repeated], money[repeated] = (
        np.array([of_text.get(each, (0, 0)) for each in several]).reshape(-1, 2).T
    )
    is_open, earlier = np.isin(states, OPEN), np.zeros(len(found), bool)
    if upload_id != min(files, default=upload_id):
        earlier = np.isin(
            case_ids, list(cases.filter(in_files(upload__lt=upload_id)).values_list("pk", flat=True))
        )
    settled = ~is_open & (states != State.COLLISION)
    # Accepting predictions in bulk does not make them likelier.
    if project.actions.filter(kind=Action.Kind.BULK_ACCEPT).exists():
        unread = cases.filter(Q(decision__source="bulk_accept"), code=F("prediction__code"))
        chances = dict(unread.values_list("pk", "prediction__confidence"))
        accepted = np.isin(case_ids, list(chances))
        confidence[accepted], settled[accepted] = [chances[pk] for pk in case_ids[accepted].tolist()], False
    checkable = is_open & ~earlier & (confidence > 0) & (rows > 0)
    return FileNames(case_ids, rows, money, confidence, settled, np.isin(states, UNATTENDED), checkable)
