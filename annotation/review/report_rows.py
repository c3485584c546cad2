"""The rows of the workbook of reasons: where each stands, its answer, and what its file says of it."""

from collections import defaultdict
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from django.utils.translation import gettext as _

from annotation.corpora.models import Upload
from annotation.labels.answers import Answer
from annotation.ledgers.ledger import Ledger
from annotation.ledgers.lines import LedgerLine, LineMaker
from annotation.ledgers.signed_rows import signed_lines
from annotation.projects.archive import counted_items
from annotation.projects.models import Project
from annotation.rubricators.trees import Tree


class ReportRow(NamedTuple):
    place: tuple[str, str, int | str]
    """Its file, sheet and number."""
    answer: Answer
    code: str
    title: str
    details: list[Any]
    """The cells under `ReportRows.header`."""
    signed: str
    """Said in place of the name's present reasons, if the row was signed with another answer."""


class ReportRows:
    def __init__(self, project: Project, upload: Upload | None, ledger: Ledger | None) -> None:
        self.project, self.upload, self.ledger = project, upload, ledger
        self.maker = LineMaker(project)
        self.tree = self.maker.tree
        self.links, self.attributes = self.maker.values.links, self.tree.attribute_names
        self.items = upload.items.all() if upload and ledger else counted_items(project)
        self.header = [_("Id"), _("Amount"), _("Old code"), *self.attributes]
        self.header += [f"{columns[-1]}: {_('In the file').lower()}" for columns in self.links.values()]
        self._code, self._file = cache(self._described), cache(self._named)

    def by_text(self, text_ids: list[int]) -> dict[int, list[ReportRow]]:
        """A name that is met only among the examples gets a row with no place."""
        items = self.items.filter(text_id__among=text_ids).order_by("pk")
        items = items.filter(upload=self.upload) if self.upload else items
        rows: list[Any] = list(items.values_list(*self.maker.fields, "external_id"))
        if self.upload is None:
            rowless = set(text_ids) - {row[3] for row in rows}
            rows += [(0, 0, "", text_id, "", 0, None, [], "") for text_id in rowless]
        lines = self.maker.of_items(rows)
        if self.ledger:
            lines = self.ledger.lines(
                np.searchsorted(self.ledger.arrays["item_id"], [row[0] for row in rows])
            )
        frozen = signed_lines(self.project, [(row[0], row[5]) for row in rows])
        found: dict[int, list[ReportRow]] = defaultdict(list)
        for row, line in zip(rows, lines, strict=True):
            tree, links, signed = self.tree, self.links, ""
            if row[0] in frozen:
                now, (line, ledger) = line.answer, frozen[row[0]]
                tree, links = ledger.tree, ledger.about["links"]
                if (now.code_id, now.label_id) != (line.answer.code_id, line.answer.label_id):
                    signed = _("Signed off")
            code, title, attributes = self._code(tree, line.answer.code_id)
            name, sheets = self._file(row[5])
            details = [row[-1], line.amount, line.old_code, *self._values(line, links, attributes)]
            place = (name, sheets.get(row[1], ""), row[2])
            found[row[3]].append(ReportRow(place, line.answer, code, title, details, signed))
        return found

    def _values(self, line: LedgerLine, links: dict[str, Any], of_code: list[str]) -> list[str]:
        if not (links or self.links):
            return of_code
        own = dict(zip(links, line.values, strict=True))
        values = [
            own[name].value if name in own else value
            for name, value in zip(self.attributes, of_code, strict=True)
        ]
        return values + [own[name].written if name in own else "" for name in self.links]

    def _described(self, tree: Tree, code_id: int | None) -> tuple[str, str, list[str]]:
        if code_id not in tree.code_of:
            return "", "", [""] * len(self.attributes)
        node = tree.node(code_id)
        attributes = tree.attributes(node.code)
        return node.code, node.title, [attributes.get(name, "") for name in self.attributes]

    def _named(self, upload_id: int) -> tuple[str, dict[int, str]]:
        upload = Upload.objects.filter(pk=upload_id).first() or Upload()
        return upload.name, dict(enumerate(upload.sheet_names))
