"""How far each file of names has come."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet

from annotation.corpora.models import Item, Upload
from annotation.imports.files.uploads import uploads_of
from annotation.labels.answers import STATUSES, answers_of
from annotation.labels.models import HAS_ROWS
from annotation.labels.totals import times_settled, totals_by_state
from annotation.ledgers.models import SignOff
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.projects.archive import has_state
from annotation.projects.models import Project

UNSETTLED = [state for state, status in STATUSES.items() if status == "review"]
MIXED_ROWS = 20_000
"""Beyond so many, a row counts as unsettled if its name is."""


class FileProgress(NamedTuple):
    upload: Upload
    rows: int
    """Those that no later file has replaced. A signed file keeps them all."""
    unsettled: int
    """Rows that wait for a person. A signed file has none."""
    sign_off: SignOff | None

    @property
    def settled(self) -> int:
        return self.rows - self.unsettled

    @property
    def percent(self) -> int:
        return 100 * self.settled // max(self.rows, 1)


def files_with_progress(project: Project) -> list[FileProgress]:
    """Those in use or signed, newest first."""
    signed, names = sign_offs_in_force(project), uploads_of(project).filter(purpose=Upload.Purpose.NAMES)
    uploads = list(names.filter(has_state(project, Upload.State.IMPORTED) | Q(pk__in=signed)).order_by("-pk"))
    totals = totals_by_state(project)
    unsettled = sum(totals[state].rows for state in UNSETTLED)
    all_counted = sum(each.rows for each in uploads) == sum(each.rows for each in totals.values())
    whole = all_counted and len(uploads) == 1 and not signed
    replaced = {} if all_counted else _by_file(Item.objects.filter(upload__in=uploads, counted=False))
    counts = (
        _unsettled_by_file(project, (project.created_at, times_settled(project)), unsettled)
        if unsettled and not whole
        else {}
    )
    return [
        FileProgress(
            each,
            each.rows - (0 if each.pk in signed else replaced.get(each.pk, 0)),
            0 if each.pk in signed else unsettled if whole else counts.get(each.pk, 0),
            signed.get(each.pk),
        )
        for each in uploads
    ]


def _by_file(items: QuerySet[Item]) -> Counter[int]:
    return Counter(dict(items.values_list("upload").annotate(rows=Count("*"))))


@lru_cache(maxsize=32)
def _unsettled_by_file(project: Project, version: object, unsettled: int) -> dict[int, int]:
    texts = project.cases.filter(HAS_ROWS, state__in=UNSETTLED).values("text")
    counts = _by_file(Item.objects.filter(text__in=texts, counted=True))
    if counts.total() > unsettled:
        # Some rows of a name that waits may be settled by their own columns.
        mixed = Item.objects.filter(text__in=texts.filter(groups__isnull=False), counted=True)
        rows: Any = list(
            mixed.values_list("pk", "sheet", "row", "text_id", "given_code", "upload")[:MIXED_ROWS]
        )
        for row, answer in zip(rows, answers_of(project, [row[:5] for row in rows]), strict=True):
            counts[row[-1]] -= answer.status != "review"
    return counts
