"""Labels as they fall on rows, each with its other columns: what a model with context is given."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from annotation.corpora.models import Item, Upload
from annotation.labels.models import Case, Label
from annotation.labels.verdict import YIELDING, Verdict, verdicts_for
from annotation.projects.models import Project
from annotation.storage.batches import batches
from classifier.examples import Example
from classifier.records import cells_in, key_of

ROWS_A_DECISION = 20
"""Whoever decides a name has not read its thousand rows, so they do not count a thousand times."""


class StoredRow(NamedTuple):
    id: int
    upload_id: int
    upload__purpose: str
    counted: bool
    given_code: str
    cells: list[Any]


def training_records(project: Project, columns: Sequence[str] | None = None) -> list[Example]:
    """The examples of `training_examples`, each shared among its rows, in the order of the files.

    They have these columns as their context, or all that they came with.
    """
    code_of, found = project.tree().code_of, []
    labelled = Label.objects.filter(action__project=project).values_list("case_id", flat=True)
    for batch in batches(sorted(set(labelled)), 2000):
        verdicts = verdicts_for(project, batch)
        imports = [claim.id for verdict in verdicts.values() for claim in verdict.imports]
        upload_of = dict(Label.objects.filter(pk__among=imports).values_list("pk", "upload_id"))
        for case_id, name, rows in _with_rows(verdicts):
            verdict = verdicts[case_id]
            uploads = {upload_of[claim.id] for claim in verdict.imports}
            for code_id, votes in verdict.lessons().items():
                if code_id is None:
                    continue
                code, own = code_of[code_id], _rows_given(verdict, code_id, code_of[code_id], rows, uploads)
                for row in own:
                    cells = dict(row.cells) if columns is None else cells_in(dict(row.cells), columns)
                    found.append((row.id, Example(name, code, votes / len(own), context=cells)))
                if not own:
                    found.append((0, Example(name, code, votes)))
    return [example for _, example in sorted(found, key=lambda pair: pair[0])]


def decided_records(verdicts: Mapping[int, Verdict], columns: Sequence[str]) -> dict[str, int | None]:
    """By their keys, the records whose rows were all decided apart from their name, and alike."""
    said: dict[str, set[Any]] = defaultdict(set)
    for case_id, name, rows in _with_rows(
        [case_id for case_id, verdict in verdicts.items() if verdict.by_row]
    ):
        for row in rows:
            if row.counted and (cells := cells_in(dict(row.cells), columns)):
                claim = verdicts[case_id].by_row.get(row.id)
                said[key_of(name, cells, columns)].add(claim.code_id if claim else "open")
    return {
        key: answers.pop() for key, answers in said.items() if len(answers) == 1 and "open" not in answers
    }


def _with_rows(case_ids: Collection[int]) -> Iterator[tuple[int, str, list[StoredRow]]]:
    cases = list(
        Case.objects.filter(pk__among=case_ids).order_by("pk").values_list("pk", "text_id", "text__name")
    )
    items = Item.objects.filter(text_id__among=[case[1] for case in cases]).order_by("pk")
    rows = defaultdict(list)
    for text_id, *fields in items.values_list("text_id", *StoredRow._fields):
        rows[text_id].append(StoredRow(*fields))
    return ((case_id, name, rows[text_id]) for case_id, text_id, name in cases)


def _rows_given(
    verdict: Verdict, code_id: int, code: str, rows: list[StoredRow], uploads: set[Any]
) -> list[StoredRow]:
    apart = {item_id: claim for item_id, claim in verdict.by_row.items() if claim.source not in YIELDING}
    own = [row for row in rows if row.counted and row.id in apart and apart[row.id].code_id == code_id]
    rest = [row for row in rows if row.id not in apart]
    if any(
        claim.code_id == code_id and claim.source != Label.Source.BULK_ACCEPT for claim in verdict.decisions
    ):
        rest = [row for row in rest if row.counted and (len(verdict.accepted) < 2 or row.given_code == code)]
        return own + rest[:: len(rest) // ROWS_A_DECISION + 1]
    in_force = (row for row in rest if row.counted or row.upload__purpose == Upload.Purpose.EXAMPLES)
    return own + [row for row in in_force if row.upload_id in uploads and row.given_code == code]
