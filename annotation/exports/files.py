"""The job that writes an export's file."""

from collections.abc import Iterator
from itertools import repeat
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO, Any
from uuid import uuid4

from django.core.files import File

from annotation.corpora.books import layouts_of, opened
from annotation.corpora.coded_copies import WrittenRow, keep_copy
from annotation.corpora.models import Upload
from annotation.exports.columns import Values, extra_columns
from annotation.exports.models import Export
from annotation.exports.readiness import changes_under_way, check_caught_up
from annotation.jobs.kinds import job_kind
from annotation.jobs.run import Run
from annotation.labels.answers import Answer, answers_for
from annotation.labels.examples import training_examples
from annotation.ledgers.lines import LineMaker
from annotation.ledgers.signed_rows import sign_offs_in_force, signed_ledger
from annotation.projects.models import Role
from annotation.rubricators.models import Rubricator
from annotation.training.predictions.exported import keep_exported
from classifier.messages import gettext_noop
from workbooks.coded import answers
from workbooks.coded.copy import extension_for, write_coded
from workbooks.rows.items import ItemRow
from workbooks.tables import write_table


@job_kind(
    "export",
    if_large="medium",
    title=gettext_noop("Writing the file"),
    role=Role.VIEWER,
    waits_for=changes_under_way,
)
def write_export(run: Run) -> dict[str, Any] | None:
    """Writing is quick and changes nothing, so after a crash it simply starts again."""
    wanted = Export.objects.filter(pk=run.params["export"], project__deleted=False)
    export = wanted.select_related("upload", "project__rubricator").first()
    if export is None or export.file:
        return {"export": export.pk} if export else None
    if export.upload_id not in sign_offs_in_force(export.project):
        check_caught_up(export.project)
    with TemporaryFile() as out:
        export.name = (
            write_upload(run, export, export.upload, out) if export.upload else write_labels(export, out)
        )
        export.file.save(uuid4().hex, File(out), save=False)
    with run.step():
        export.save(update_fields=["name", "file"])
    return {"export": export.pk}


def write_upload(run: Run, export: Export, upload: Upload, out: IO[bytes]) -> str:
    keep_exported(export.project, upload)
    with opened(upload) as book:
        answer = RowAnswers(export, upload)
        write_coded(
            book,
            layouts_of(upload),
            answer,
            out,
            export.format,
            export.extras,
            run.progress,
            language=export.wording,
        )
        if edition := Rubricator.objects.filter(pk=answer.edition_id or 0).first():
            keep_copy(answer.written, project=export.project, upload=upload, edition=edition)
        stem = PurePath(upload.name).stem.removesuffix("-coded")
        return f"{stem}-coded{extension_for(book, export.format)}"


def write_labels(export: Export, out: IO[bytes]) -> str:
    rows = ((example.text, example.code, example.votes) for example in training_examples(export.project))
    write_table(out, ["text", "code", "votes"], rows, export.format)
    return f"{export.project.name}-labels.{export.format}"


class RowAnswers:
    """Answers the writer's rows from the stored items. Both come in the file's order."""

    def __init__(self, export: Export, upload: Upload) -> None:
        project, offered = export.project, extra_columns(export.project, upload, export.wording)
        self.extras = [offered[name].value if name in offered else lambda *_: "" for name in export.extras]
        self.sheet_of = {name: number for number, name in enumerate(upload.sheet_names)}
        signed = signed_ledger(project, upload)
        self.tree = signed.tree if signed else project.tree()
        self.edition_id = signed.about["edition"] if signed else project.rubricator_id
        self.stored: Iterator[tuple[Answer, Values]] = zip(answers_for(project, upload), repeat(()))
        if signed or any(offered[name].linked for name in export.extras if name in offered):
            lines = signed.lines() if signed else LineMaker(project).of_file(upload)
            self.stored = ((line.answer, line.values) for line in lines)
        self.next = next(self.stored, None)
        self.written: list[WrittenRow] = []

    def __call__(self, items: list[ItemRow]) -> list[answers.KetaAnswer | None]:
        return [self.at((self.sheet_of[item.sheet], item.row)) for item in items]

    def at(self, place: tuple[int, int]) -> answers.KetaAnswer | None:
        while self.next and (self.next[0].sheet, self.next[0].row) < place:
            self.next = next(self.stored, None)
        answer, values = self.next or (None, ())
        if answer is None or (answer.sheet, answer.row) != place:
            return None
        code_of = self.tree.code_of
        node = self.tree.node(answer.code_id) if answer.code_id in code_of else None
        found = answers.KetaAnswer(
            node.code if node else "",
            node.title if node else "",
            answer.confidence,
            answer.status,
            tuple([code_of[code_id] for code_id in answer.alternatives if code_id in code_of]),
            tuple([value(answer, values) for value in self.extras]),
        )
        confidence = None if found.confidence is None else round(found.confidence, 6)
        self.written.append(
            WrittenRow(answer.item_id, found.code, found.status, confidence, "|".join(found.alternatives))
        )
        return found
