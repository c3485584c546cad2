"""A ledger's lines with their names and ids, for lists of rows."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from annotation.corpora.models import Item, Upload
from annotation.ledgers.choices import ValueQuestion
from annotation.ledgers.ledger import Ledger
from annotation.ledgers.lines import AT_ONCE, LedgerLine
from annotation.ledgers.values import RowValue, values_in
from annotation.papers.headings import WAY_OF, rows_under
from annotation.papers.summary import amounts_of


class ListedRow(NamedTuple):
    line: LedgerLine
    sheet: str
    id: str
    name: str
    code: str
    title: str
    way: str


class OpenValue(NamedTuple):
    """A name's rows for which a person chooses one of the code's values."""

    question: ValueQuestion
    first: ListedRow
    rows: int
    amount: float
    own: RowValue

    @property
    def options(self) -> tuple[str, ...]:
        return values_in(self.question.allowed)

    @property
    def chosen(self) -> str:
        return self.own.value if self.own.choice == "made" else ""


def dearest_first(ledger: Ledger, places: np.ndarray) -> np.ndarray:
    return places[np.argsort(-np.abs(amounts_of(ledger)[places]), kind="stable")]


def listed_rows(ledger: Ledger, upload: Upload, places: np.ndarray) -> Iterator[ListedRow]:
    """An item's name and id never change, so the ledger does not keep them."""
    sheets, tree = dict(enumerate(upload.sheet_names)), ledger.tree
    for start in range(0, len(places), AT_ONCE):
        lines = list(ledger.lines(places[start : start + AT_ONCE]))
        items = Item.objects.filter(pk__among=[line.answer.item_id for line in lines])
        named = {pk: rest for pk, *rest in items.values_list("pk", "external_id", "text__name")}
        for line in lines:
            answer = line.answer
            node = tree.node(answer.code_id) if answer.code_id in tree.code_of else None
            code, title = (node.code, node.title) if node else ("", "")
            id, name = named[answer.item_id]
            yield ListedRow(
                line, sheets.get(answer.sheet, ""), id, name, code, title, WAY_OF.get(answer.status, "model")
            )


class RowsUnder:
    """The rows behind a figure, as a sequence with the dearest first."""

    def __init__(self, ledger: Ledger, upload: Upload, where: Mapping[str, str]) -> None:
        self.ledger, self.upload = ledger, upload
        self.places = dearest_first(ledger, rows_under(ledger, where))

    def __len__(self) -> int:
        return len(self.places)

    def __getitem__(self, part: slice) -> list[ListedRow]:
        return list(listed_rows(self.ledger, self.upload, self.places[part]))


class OpenValues:
    """Those that are `open`, or `made`, as a sequence with the dearest first."""

    def __init__(self, ledger: Ledger, upload: Upload, attribute: str, choice: str) -> None:
        self.ledger, self.upload, self.attribute = ledger, upload, attribute
        self.values, rows = ledger.values_of(attribute), rows_under(ledger, {f"choice:{attribute}": choice})
        keys = ledger.arrays["text_id"][rows] * len(self.values.values) + self.values.places[rows]
        _, first, group, counts = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        amounts = np.bincount(group, amounts_of(ledger)[rows])
        order = np.lexsort((-counts, -np.abs(amounts)))
        self.first, self.counts, self.amounts = rows[first][order], counts[order], amounts[order]

    def __len__(self) -> int:
        return len(self.first)

    def __getitem__(self, part: slice) -> list[OpenValue]:
        first = self.first[part]
        columns = self.counts[part].tolist(), self.amounts[part].tolist(), self.values.cells(first)
        return [
            OpenValue(
                ValueQuestion(self.attribute, row.line.text_id, own.allowed, own.written),
                row,
                rows,
                amount,
                own,
            )
            for row, rows, amount, own in zip(
                listed_rows(self.ledger, self.upload, first), *columns, strict=True
            )
        ]
