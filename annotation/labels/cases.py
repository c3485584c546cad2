"""Giving texts their cases, and counting their rows."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Count, Sum

from annotation.corpora.models import Item, Text
from annotation.corpora.texts import digest_of
from annotation.labels.models import Case, Label
from annotation.labels.outcome import Facts, gain_in, priority_of
from annotation.labels.project_rules import rules_in_force
from annotation.labels.settlement import AT_ONCE, revise, settle
from annotation.labels.successors import current_code_ids
from annotation.labels.totals import Changes
from annotation.labels.twins import twin_key_of
from annotation.labels.verdict import NO_LABELS
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.storage.bulk import insert_rows
from classifier.text.identity import fold

GIVEN_KEPT = 10
SORTED_BY = 40


class RowCount(NamedTuple):
    """The fields are `Case`'s."""

    rows: int
    amount: float
    given: list[Any]


def open_cases(project: Project, text_ids: Iterable[int]) -> None:
    """Make the cases that these texts lack and recount the others. A text keeps the labels that it has."""
    for batch in batches(sorted(set(text_ids)), AT_ONCE):
        with transaction.atomic(savepoint=False):
            counts = _count(batch)
            known = project.cases.filter(text_id__among=batch).values_list(
                "pk", "text_id", "groups", *RowCount._fields
            )
            changed, rules = {}, rules_in_force(project)
            for case_id, text_id, groups, *before in known:
                # As many rows as before may be other rows.
                if (now := counts.pop(text_id)) != RowCount(*before) or groups or rules:
                    changed[case_id] = now._asdict()
            revise(project, changed)
            if counts:
                _create(project, counts)
            if counts and rules:
                settle(project, project.cases.filter(text_id__among=counts).values_list("pk", flat=True))


@transaction.atomic(savepoint=False)
def follow_codes(project: Project, case_ids: list[int]) -> None:
    """Settle those of the cases that an edit of the rubricator, or a new edition, has touched.

    All are locked first, so that an answer which was on its way is seen.
    """
    cases = Case.objects.filter(pk__among=case_ids).order_by("pk").select_for_update(no_key=True)
    found: Any = cases.values_list(
        "pk", "text_id", "code_id", "affected", "dispute", "given", "groups", named=True
    )
    counts = _count([case.text_id for case in found if case.given])
    codes = defaultdict(set)
    for case_id, code_id in Label.objects.live().filter(case_id__among=case_ids).values_list("case", "code"):
        codes[case_id].add(code_id)
    usable = {None, *current_code_ids(project)}
    changes = {}
    for case in found:
        count, own = counts.get(case.text_id), codes.get(case.pk, ())
        # Labels that give no code now may be on one that has been restored.
        touched = (own and not case.affected) or (count and count.given != case.given)
        if touched or not usable.issuperset(
            (case.code_id, case.dispute and case.dispute[0], *own, *(group[1] for group in case.groups or ()))
        ):
            changes[case.pk] = count._asdict() if count else {}
    revise(project, changes, relabelled=True)
    if rules_in_force(project):  # Any edit may change what a rule gives or forbids.
        settle(project, set(case_ids) - changes.keys())


def case_ids_of(project: Project, text_ids: Collection[int]) -> dict[int, int]:
    """Each text's case, which is opened if it is missing."""
    found = dict(project.cases.filter(text_id__among=text_ids).values_list("text_id", "pk"))
    if missing := set(text_ids) - set(found):
        open_cases(project, missing)
        found |= project.cases.filter(text_id__among=missing).values_list("text_id", "pk")
    return found


def cases_named(project: Project, names: Iterable[str], *fields: str) -> dict[str, tuple[Any, ...]]:
    """These fields of each name's case, for the names that have one."""
    digest_by_name = {name: digest_of(fold(name)) for name in names}
    texts = Text.objects.filter(corpus=project.corpus_id, digest__among=digest_by_name.values())
    cases = Case.objects.filter(project=project, text__in=texts)
    found = {row[0]: row[1:] for row in cases.values_list("text__digest", *fields)}
    return {name: found[digest] for name, digest in digest_by_name.items() if digest in found}


def case_with_text(project: Project, case_id: int) -> Case | None:
    return project.cases.select_related("text", "prediction").filter(pk=case_id).first()


def _count(text_ids: list[int]) -> dict[int, RowCount]:
    counts = dict.fromkeys(text_ids, RowCount(0, 0.0, []))
    groups = Item.objects.filter(text_id__among=text_ids, counted=True).values_list("text_id", "given_code")
    for text_id, code, rows, amount in groups.annotate(rows=Count("id"), total=Sum("amount")).order_by(
        "-rows", "given_code"
    ):
        before = counts[text_id]
        given = [*before.given, [code, rows]][:GIVEN_KEPT] if code else before.given
        counts[text_id] = RowCount(before.rows + rows, before.amount + (amount or 0), given)
    return counts


def _create(project: Project, counts: dict[int, RowCount]) -> None:
    made, totals, gain = [], Changes(), gain_in(Case.State.PENDING, 0, [])
    for text_id, folded in Text.objects.filter(pk__among=counts).order_by("pk").values_list("pk", "folded"):
        count = counts[text_id]
        priority = priority_of(Facts(*count, None, None), NO_LABELS, gain)
        made.append((project.pk, text_id, folded[:SORTED_BY], twin_key_of(folded), priority, *count))
    filled = [count for count in counts.values() if count.rows]
    rows, amount = sum(count.rows for count in filled), sum(count.amount for count in filled)
    totals.add(Case.State.PENDING, len(filled), rows, amount)
    insert_rows(Case, ["project_id", "text_id", "sort_name", "twin_key", "priority", *RowCount._fields], made)
    totals.save(project)
