"""A row's line in its file's ledger: its answer, beside what the file itself says of it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from django.db.models import Case, JSONField, When

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.labels.answers import Answer, answers_of
from annotation.ledgers.choices import RowValues
from annotation.ledgers.links import written_in
from annotation.ledgers.values import RowValue
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree
from workbooks.codes import spelling_of

AT_ONCE = 5000
CELLS_IF_CODED = Case(When(given_code="", then=None), default="cells", output_field=JSONField())


class LedgerLine(NamedTuple):
    answer: Answer
    text_id: int
    amount: float | None
    old_code: str
    """As the file has it."""
    given_code: str
    """What that stands for in the rubricator, after any merge or new edition."""
    values: tuple[RowValue, ...]
    """One for each linked attribute."""


class LineMaker:
    def __init__(self, project: Project) -> None:
        self.project, self.tree = project, project.tree() if project.rubricator else Tree([])
        self.values = RowValues(project, self.tree)
        # Parsing every row's cells is most of the work, so they are read only where they are needed.
        cells = "cells" if self.values.links else CELLS_IF_CODED
        self.fields = ("pk", "sheet", "row", "text_id", "given_code", "upload_id", "amount", cells)
        self._code_headers = cache(_code_headers)

    def of_file(self, upload: Upload) -> Iterator[LedgerLine]:
        """In the order of import."""
        items, last = upload.items.order_by("pk").values_list(*self.fields), 0
        while batch := list(items.filter(pk__gt=last)[:AT_ONCE]):
            yield from self.of_items(batch)
            last = batch[-1][0]

    def of_items(self, items: Sequence[Any]) -> Iterator[LedgerLine]:
        """Each item starts with the values of `fields`."""
        answers = answers_of(self.project, [item[:5] for item in items])
        for item, answer in zip(items, answers, strict=True):
            text_id, given, upload_id, amount, cells = item[3:8]
            old = given and written_in(cells, [self._code_headers(upload_id).get(answer.sheet, "")])
            old = old if old and old != given and spelling_of(old) != spelling_of(given) else given
            values = self.values(self.tree.code_of.get(answer.code_id or 0, ""), text_id, cells)
            yield LedgerLine(answer, text_id, amount, old, given, values)


def _code_headers(upload_id: int) -> dict[int, str]:
    """By sheet."""
    layouts = layouts_of(Upload.objects.get(pk=upload_id))
    return {sheet: layout.code_header for sheet, layout in enumerate(layouts)}
