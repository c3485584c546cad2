"""The rows of a name that people gave codes of their own."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from annotation.labels.models import Label, LabelItem
from annotation.labels.verdict import Verdict


class RowsApart(NamedTuple):
    code_id: int | None
    who: str
    rows: int


def rows_apart(verdicts: Mapping[int, Verdict]) -> dict[int, list[RowsApart]]:
    """By case, most rows first. A row that was chosen twice counts for its later code."""
    claims = [claim for verdict in verdicts.values() for claim in verdict.own_rows]
    links = LabelItem.objects.filter(
        label_id__among=[claim.id for claim in claims if claim.source != Label.Source.EDIT],
        item__counted=True,
    ).order_by("label__created_at", "label_id")
    said = links.values_list("label__case_id", "item_id", "label__code_id", "label__author__username")
    last_said = {(case_id, item_id): (code_id, who) for case_id, item_id, code_id, who in said}
    counts = Counter((case_id, *word) for (case_id, _), word in last_said.items())
    found = defaultdict(list)
    for (case_id, code_id, who), rows in counts.most_common():
        found[case_id].append(RowsApart(code_id, who, rows))
    return found
