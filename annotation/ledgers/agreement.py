"""Which of the codes on offer for a name agree with its rows' own columns."""

from collections import Counter
from typing import NamedTuple

from annotation.corpora.models import Item
from annotation.labels.models import Case
from annotation.ledgers.links import links_of, written_in
from annotation.ledgers.values import ValueFinding, compare

ROWS_COMPARED = 500


class OptionValue(NamedTuple):
    column: str
    allowed: str
    written: list[str]
    """What the rows say, commonest first."""
    agreeing: int
    rows: int
    """Those that say anything."""

    @property
    def mostly_agrees(self) -> bool:
        return 2 * self.agreeing >= self.rows


def option_values(case: Case, codes: list[str]) -> dict[str, list[OptionValue]]:
    """By code, for each linked attribute that both the code and some row have."""
    if not codes or not (links := links_of(case.project)):
        return {}
    items = Item.objects.filter(text=case.text_id, counted=True)
    rows = list(items.values_list("cells", flat=True)[:ROWS_COMPARED])
    hierarchy = case.project.tree().hierarchy
    found: dict[str, list[OptionValue]] = {code: [] for code in codes}
    for attribute, columns in links.items():
        said = Counter(filter(None, (written_in(cells, columns) for cells in rows)))
        written = [value for value, _ in said.most_common(4)]
        for code in codes:
            if said and (allowed := hierarchy.attribute_of(code, attribute)):
                agreeing = sum(
                    said[cell] for cell in said if compare(allowed, cell).finding == ValueFinding.AGREES
                )
                found[code].append(OptionValue(columns[-1], allowed, written, agreeing, said.total()))
    return found
