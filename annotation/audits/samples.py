"""Drawing an audit's sample."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, groupby
from random import Random

from django.db import IntegrityError, transaction
from django.db.models import Count, QuerySet

from annotation.accounts.models import User
from annotation.audits.models import Audit, Check
from annotation.labels.models import HAS_ROWS, ROWS_KEY, Case
from annotation.projects.models import Project
from classifier.messages import InputError, gettext_noop

FEWEST_ROWS, USUAL_ROWS, MOST_ROWS = 20, 100, 2000
IDS_A_QUERY = 2000


def draw_audit(project: Project, size: int = USUAL_ROWS, *, by: User, seed: int | None = None) -> Audit:
    """Draw rows, not texts, so that a name counts as often as it occurs. It is asked about only once."""
    if not FEWEST_ROWS <= size <= MOST_ROWS:
        raise InputError(
            gettext_noop("An audit takes from %(least)s to %(most)s rows."), least=FEWEST_ROWS, most=MOST_ROWS
        )
    automatic = project.cases.filter(HAS_ROWS, state=Case.State.AUTO).annotate(weight=ROWS_KEY)
    groups = list(automatic.values_list("weight").annotate(Count("id")).order_by("-weight"))
    population = sum(weight * texts for weight, texts in groups)
    drawn = Random(seed).sample(range(population), min(size, population))
    case_at = dict(_cases_holding(automatic, groups, drawn))
    # By id alone: given the state too, SQLite walks every automatic case.
    found = Case.objects.filter(pk__among=set(case_at.values())).only("state", "code", "confidence")
    # A name that a person has decided in the meantime drops out.
    cases = {case.pk: case for case in found if case.state == Case.State.AUTO}
    in_order = [case_at[row] for row in drawn if case_at.get(row) in cases]
    if not in_order:
        raise InputError(gettext_noop("No row is coded automatically yet, so there is nothing to audit."))
    draws = defaultdict(list)
    for place, case_id in enumerate(in_order):
        draws[cases[case_id]].append(place)
    try:
        with transaction.atomic():
            audit = project.audits.create(
                target=project.precision, population=population, size=len(in_order), author=by
            )
            Check.objects.bulk_create(
                Check(
                    audit=audit,
                    case=case,
                    draws=places,
                    predicted_id=case.code_id,
                    confidence=case.confidence,
                )
                for case, places in draws.items()
            )
    except IntegrityError as error:
        raise InputError(gettext_noop("An audit is under way. Finish or cancel it first.")) from error
    return audit


def _cases_holding(
    cases: QuerySet, groups: list[tuple[int, int]], rows: list[int]
) -> Iterator[tuple[int, int]]:
    """Each row with its case's id. Rows are numbered through the groups of (rows a case, cases), then by id.

    Within a group a row's number gives its case's position, so the database skips along the index
    `case_by_rows` from one drawn case to the next.
    """
    starts = [0, *accumulate(weight * texts for weight, texts in groups)]
    wanted: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(rows):
        group = bisect_right(starts, row) - 1
        weight = groups[group][0]
        wanted[weight][(row - starts[group]) // weight].append(row)
    for weight, by_position in wanted.items():
        for position, case_id in _ids_at(cases.filter(weight=weight), list(by_position)):
            yield from ((row, case_id) for row in by_position[position])


def _ids_at(cases: QuerySet, positions: list[int]) -> Iterator[tuple[int, int]]:
    """Each of the rising positions with the id that stands there. Those near each other share a query."""
    ids = cases.order_by("id").values_list("id", flat=True)
    last_id = passed = 0
    for _, group in groupby(positions, lambda position: position // IDS_A_QUERY):
        near = list(group)
        stretch = list(ids.filter(id__gt=last_id)[near[0] - passed : near[-1] + 1 - passed])
        if len(stretch) <= near[-1] - near[0]:  # some have left the group since it was counted
            return
        yield from ((position, stretch[position - near[0]]) for position in near)
        last_id, passed = stretch[-1], near[-1] + 1
