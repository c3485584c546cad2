"""Pages of the results table, found by key: the last page costs what the first does."""

from typing import Any, NamedTuple

from django.db.models import BigIntegerField, F, Q
from django.db.models.functions import Coalesce

from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.review.selection import Selection, matching

PAGE = 50
# Each order's key, and whether it runs from high to low at first. Ties keep the order of the files.
ORDERS: dict[str, tuple[Any, bool]] = {
    "rows": (F("rows"), True),
    "amount": (F("amount"), True),
    "name": (F("sort_name"), False),
    "code": (Coalesce("code", 0, output_field=BigIntegerField()), False),
    "confidence": (F("confidence"), False),
}

Place = tuple[Any, int]
"""A case's value of the sort key, and its id."""


class Page(NamedTuple):
    cases: list[Case]
    earlier: Place | None
    """Pass it as `before` for the previous page, if there is one."""
    later: Place | None
    total: int | None
    """None when there are too many to count at once."""


def page_of(
    project: Project,
    selection: Selection,
    order: str = "rows",
    *,
    reverse: bool = False,
    after: Place | None = None,
    before: Place | None = None,
    size: int = PAGE,
) -> Page:
    key, falling = ORDERS[order]
    backwards = reverse != bool(before)
    ordering = (key.desc() if falling != backwards else key.asc(), "-pk" if backwards else "pk")
    matches = matching(project, selection)
    listed = (matches.along_index() if order == "name" else matches.cases).annotate(key=key)
    if place := before or after:
        beyond, past = ("lt" if falling != backwards else "gt"), ("lt" if backwards else "gt")
        further = Q((f"key__{beyond}", place[0])) | Q((f"pk__{past}", place[1]))
        listed = listed.filter(Q((f"key__{beyond}e", place[0])), further)
    # Ids first, so that only the page's own cases are read from the table.
    ids = listed.order_by(*ordering).values_list("pk", flat=True)[: size + 1]
    candidates = (
        Case.objects.filter(pk__among=list(ids)).annotate(key=key).select_related("text", "prediction")
    )
    found: list[Any] = list(candidates.order_by(*ordering))
    cases, more = found[:size], len(found) > size
    if before:
        cases.reverse()
    places = [(case.key, case.pk) for case in cases]
    return Page(
        cases,
        places[0] if places and (more if before else after) else None,
        places[-1] if places and (before or more) else None,
        matches.count(),
    )
