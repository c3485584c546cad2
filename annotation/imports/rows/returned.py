"""A coded file that comes back: which download it is a copy of, and which row each of its rows was."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

from annotation.corpora.coded_copies import WrittenRow, rows_of
from annotation.corpora.models import CodedCopy, Upload
from annotation.corpora.texts import digest_of
from annotation.projects.models import Project
from classifier.text.amounts import parse_amount
from classifier.text.identity import fold
from workbooks.rows.items import ItemRow

ROWS_COMPARED, COPIES_COMPARED = 2000, 100
CONFIDENCE_DIGITS = 4
Place = tuple[str, int]
"""A sheet's name and a row's number."""


class CodedRow(NamedTuple):
    """A row as Keta wrote it, or as it came back. None stands for a column that has been deleted."""

    place: Place
    id: str
    name: str
    cells: tuple[str, ...]
    code: str
    evidence: tuple[str | None, float | None, str | None]
    """Status, confidence and alternatives: what a person has little reason to change."""


class Original(NamedTuple):
    """What a returned row was before it left."""

    origin: int
    written_code: str
    cells: list[list[str]]
    given_code: str
    code_in_doubt: bool


# From the surest sign that two rows are one to the least. The last three find a row whose name was edited.
SIGNS: list[Callable[[CodedRow], Hashable]] = [
    lambda row: (row.id, row.name, row.cells, row.place),
    lambda row: (row.id, row.name, row.cells),
    lambda row: (row.id, row.name),
    lambda row: row.id or (row.place, row.code, row.evidence),
    lambda row: (row.id, row.cells, row.code, row.evidence),
    lambda row: (row.id, row.place, row.evidence),
]


def as_returned(item: ItemRow) -> CodedRow:
    letters, keta = item.layout.keta_columns, item.keta
    confidence = _rounded(parse_amount(item.text_in(letters.get("keta_confidence"))))
    alternatives = item.text_in(letters["keta_alternatives"]) if "keta_alternatives" in letters else None
    code, status = (keta.code, keta.status) if keta else ("", None)
    cells, evidence = _brief(item.others().values()), (status, confidence, alternatives)
    return CodedRow((item.sheet, item.row), item.id, fold(item.text), cells, code, evidence)


def copy_behind(project: Project, rows: list[CodedRow]) -> CodedCopy | None:
    """The download that agrees best with these rows and, of equals, the latest."""
    rows = rows[:: len(rows) // ROWS_COMPARED + 1]
    digests = {digest_of(row.name) for row in rows}
    texts = list(project.corpus.texts.filter(digest__among=digests).values_list("pk", flat=True))
    best, most = None, 0
    copies = project.coded_copies.select_related("upload").order_by("-id")[:COPIES_COMPARED]
    for copy in copies.iterator(chunk_size=1):
        items = list(
            copy.upload.items.filter(text_id__among=texts).values_list("pk", "text__folded", "cells")
        )
        written = rows_of(copy) if items else {}
        by_name: dict[Any, set[Any]] = defaultdict(set)
        for item_id, name, cells in items:
            if row := written.get(item_id):
                by_name[name].add((row.code, _evidence(row)))
                by_name[name, _brief(value for _, value in cells)].add(row.code)
        known = [(row, by_name[row.name]) for row in rows if row.name in by_name]
        # Another model may give the same code, but hardly with the same confidence.
        foreign = sum(_is_foreign(row, said) for row, said in known)
        agreeing = sum(max(_agreement(row, *one) for one in said) for row, said in known)
        if 2 * len(known) >= len(rows) and 10 * foreign <= len(known) and agreeing >= len(known):
            score = agreeing + sum((row.name, row.cells) in by_name for row, _ in known)
            best, most = (copy, score) if score > most else (best, most)
    return best


def originals_of(copy: CodedCopy, rows: list[CodedRow]) -> dict[Place, Original]:
    """Rows may have been sorted, deleted, added or renamed since. An added one has no original."""
    written, sheets = rows_of(copy), copy.upload.sheet_names
    left: list[tuple[CodedRow, Original]] = []
    for item in _stored(copy.upload):
        if said := written.get(item.pk):
            place, cells = (sheets[item.sheet], item.row), _brief(value for _, value in item.cells)
            row = CodedRow(place, item.external_id, item.text__folded, cells, said.code, _evidence(said))
            origin = item.origin or item.pk
            left.append((row, Original(origin, said.code, item.cells, item.given_code, item.code_in_doubt)))
    found: dict[Place, Original] = {}
    for sign in SIGNS:
        waiting = defaultdict[Hashable, deque[tuple[CodedRow, Original]]](deque)
        for pair in left:
            waiting[sign(pair[0])].append(pair)
        for row in rows:
            if alike := waiting.get(sign(row)):
                found[row.place] = alike.popleft()[1]
        rows = [row for row in rows if row.place not in found]
        if not rows:
            break
        left = [pair for alike in waiting.values() for pair in alike]
    return found


def _stored(upload: Upload) -> Iterable[Any]:
    fields = ("pk", "origin", "sheet", "row", "external_id", "text__folded", "cells")
    return upload.items.order_by("pk").values_list(*fields, "given_code", "code_in_doubt", named=True)


def _agreement(row: CodedRow, code: str, evidence: tuple[Any, ...]) -> int:
    return (row.code == code) + sum(own == said for own, said in zip(row.evidence, evidence, strict=True))


def _is_foreign(row: CodedRow, said: set[Any]) -> bool:
    confidences = {evidence[1] for code, evidence in said if code == row.code}
    return bool(confidences) and row.evidence[1] is not None and row.evidence[1] not in confidences


def _evidence(row: WrittenRow) -> tuple[str, float | None, str]:
    return row.status, _rounded(row.confidence), row.alternatives


def _rounded(confidence: float | None) -> float | None:
    return None if confidence is None else round(confidence, CONFIDENCE_DIGITS)


def _brief(values: Iterable[str]) -> tuple[str, ...]:
    """No more than an item keeps of its row."""
    return tuple(value[:100] for value in values)[:20]
