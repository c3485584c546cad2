"""The total that a file states for itself, to hold the summary's against."""

import math
from typing import NamedTuple

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from classifier.text.amounts import parse_amount
from workbooks.cells import index_of
from workbooks.rows.row import REASONS

TOTALS_READ = 2000
KOPECK = 0.005


class OwnTotal(NamedTuple):
    amount: float
    rows: list[int]
    """Where it stands: one row, or several that add up to it."""
    difference: float


def own_total(upload: Upload, amount: float) -> OwnTotal | None:
    """The totals that add up to `amount` if there are such, and else each sheet's last."""
    layouts, totals = layouts_of(upload), []
    left_out = upload.row_errors.filter(message__template=REASONS["total"]).order_by("-pk")
    for sheet, row, cells in left_out.values_list("sheet", "row", "values")[:TOTALS_READ]:
        layout = layouts[sheet]
        cell = cells[index_of(layout.amount_column) :][:1] if layout.amount_column else []
        # A cell that was a number is stored with a point, whatever mark the file's texts have.
        readings = [parse_amount(text, mark) for text in cell for mark in (layout.decimal_mark, ".")]
        if known := [each for each in readings if each is not None]:
            totals.append((sheet, row, known[0]))
    if not totals:
        return None
    last = list({total[0]: total for total in reversed(totals)}.values())
    candidates = [_added(rows, amount) for rows in (last, totals[::-1], *([each] for each in totals))]
    return next((each for each in candidates if not each.difference), candidates[0])


def _added(totals: list[tuple[int, int, float]], amount: float) -> OwnTotal:
    stated = math.fsum(total for _, _, total in totals)
    difference = amount - stated if abs(amount - stated) >= KOPECK else 0
    return OwnTotal(stated, [row for _, row, _ in totals], round(difference, 2))
