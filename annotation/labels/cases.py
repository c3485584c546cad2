"""Giving texts their cases, and counting their rows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Count, Sum

from annotation.corpora.models import Item, Text
from annotation.labels.models import Case
from annotation.labels.rule import Facts, priority_of
from annotation.labels.standing import revise
from annotation.labels.tally import Changes
from annotation.labels.twins import shape_of
from annotation.labels.verdict import NO_LABELS
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.storage.bulk import insert_rows

COUNTED = ["rows", "amount", "given"]
GIVEN_KEPT = 10
SORTED_BY = 40


def open_cases(project: Project, text_ids: Iterable[int]) -> None:
    """Make the cases that these texts lack and recount the others. A text keeps the labels that it has."""
    for batch in batches(sorted(set(text_ids))):
        with transaction.atomic(savepoint=False):
            counts = _count(batch)
            known = project.cases.filter(text_id__among=batch).values_list("pk", "text_id", *COUNTED)
            changed = {}
            for case_id, text_id, *before in known:
                if (now := counts.pop(text_id)) != before:
                    changed[case_id] = now
            revise(project, changed, COUNTED)
            if counts:
                _create(project, counts)


def case_ids_of(project: Project, text_ids: Collection[int]) -> dict[int, int]:
    """Each text's case, which is opened if it is missing."""
    found = dict(project.cases.filter(text_id__among=text_ids).values_list("text_id", "pk"))
    if missing := set(text_ids) - set(found):
        open_cases(project, missing)
        found |= project.cases.filter(text_id__among=missing).values_list("text_id", "pk")
    return found


def case_with_text(project: Project, case_id: int) -> Case | None:
    return project.cases.select_related("text").filter(pk=case_id).first()


def _count(text_ids: list[int]) -> dict[int, list[Any]]:
    counts: dict[int, list[Any]] = {text_id: [0, 0.0, []] for text_id in text_ids}
    given: dict[int, Counter[str]] = defaultdict(Counter)
    groups = Item.objects.filter(text_id__among=text_ids, counted=True).values_list("text_id", "given_code")
    for text_id, code, rows, amount in groups.annotate(Count("id"), Sum("amount")):
        counts[text_id][0] += rows
        counts[text_id][1] += amount or 0
        if code:
            given[text_id][code] = rows
    for text_id, codes in given.items():
        counts[text_id][2] = [list(pair) for pair in codes.most_common(GIVEN_KEPT)]
    return counts


def _create(project: Project, counts: dict[int, list[Any]]) -> None:
    made, tally = [], Changes()
    for text_id, folded in Text.objects.filter(pk__among=counts).order_by("pk").values_list("pk", "folded"):
        rows, amount, given = counts[text_id]
        priority = priority_of(Facts(rows, amount, given, [], False, None, None), NO_LABELS, doubt=1)
        made.append(
            (project.pk, text_id, folded[:SORTED_BY], shape_of(folded), priority, rows, amount, given)
        )
        if rows:
            tally.add(Case.State.PENDING, 1, rows, amount)
    insert_rows(Case, ["project_id", "text_id", "sort_name", "shape", "priority", *COUNTED], made)
    tally.save(project)
