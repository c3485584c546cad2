"""Pages of the results table, found by key: the last page costs what the first does."""

from itertools import chain
from typing import Any, NamedTuple

from django.db.models import F, OrderBy, Q, QuerySet

from annotation.labels.models import ROWS_KEY, Case
from annotation.projects.models import Project
from annotation.review.selection import Selection, matching

PAGE = 50
# Each order's key, and whether it runs from high to low at first. Ties keep the order of the files.
ORDERS: dict[str, tuple[Any, bool]] = {
    "rows": (ROWS_KEY, True),
    "amount": (F("amount"), True),
    "name": (F("sort_name"), False),
    "code": (F("code_order"), False),
    "confidence": (F("percent"), False),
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
    # The next few of each state, each straight off its index, hold the next few of all.
    parts = [
        stretch.values_list("pk", flat=True)[: size + 1]
        for state in matches.filled_states
        for stretch in _past(before or after, matches.in_state(state).alias(key=key), ordering)
    ]
    candidates = Case.objects.filter(pk__among=chain(*parts)).annotate(key=key)
    found: list[Any] = list(candidates.select_related("text").order_by(*ordering)[: size + 1])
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


def _past(place: Place | None, cases: QuerySet[Case], ordering: tuple[OrderBy, str]) -> list[QuerySet[Case]]:
    """What lies past a place, as two index ranges: its ties, which may be most of the table, and the rest."""
    if place is None:
        return [cases.order_by(*ordering)]
    (value, case_id), (by_key, by_id) = place, ordering
    ties = cases.filter(Q(("pk__gt" if by_id == "pk" else "pk__lt", case_id), key=value))
    rest = cases.filter(Q(("key__lt" if by_key.descending else "key__gt", value)))
    return [ties.order_by(by_id), rest.order_by(*ordering)]
