"""Answering a request with a file, for pages and the API alike."""

from collections.abc import Callable
from pathlib import PurePath
from tempfile import TemporaryFile
from typing import IO

from django.core.files.storage import default_storage
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404
from django.utils.translation import gettext as _

from annotation.corpora.books import layouts_of
from annotation.corpora.models import Upload
from annotation.messages import render_message
from annotation.projects.models import Project
from annotation.rubricators.lifecycle import nodes_of
from annotation.rubricators.models import Rubricator
from annotation.rules.files import export_rules
from annotation.training.models import ModelVersion
from annotation.training.predictions.suggestions import write_model
from workbooks.rubricators import write_rubricator
from workbooks.tables import write_table


def attachment(file: IO[bytes], name: str) -> FileResponse:
    """The response closes the file."""
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name)


def stored_file(file: FieldFile | str, name: str) -> FileResponse:
    """A file that is not written yet, or is gone from the storage, is not found."""
    if not file or not default_storage.exists(str(file)):
        raise Http404
    return attachment(default_storage.open(str(file)), name)


def written_file(write: Callable[[IO[bytes]], object], name: str) -> FileResponse:
    """For what is written in a moment. Anything slower is a job's to store."""
    out = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write(out)
    return attachment(out, name)


def rubricator_file(rubricator: Rubricator, format: str) -> FileResponse:
    nodes = nodes_of(rubricator)
    return written_file(lambda out: write_rubricator(out, nodes, format), f"{rubricator.name}.{format}")


def rules_file(project: Project, format: str) -> FileResponse:
    return written_file(lambda out: export_rules(project, out, format), f"{project.name}-rules.{format}")


def model_file(version: ModelVersion) -> FileResponse:
    if not version.file:
        raise Http404
    return written_file(lambda out: write_model(version, out), f"model-{version.number}.keta")


def left_out_file(upload: Upload) -> FileResponse:
    """The rows that Keta did not use, to put right: faulty ones first, then totals and headings."""
    sheets = upload.sheet_names or [""]
    errors = upload.row_errors.order_by("expected", "id").values_list("sheet", "row", "message", "values")
    rows = (
        [sheets[sheet], row, render_message(why), *values] for sheet, row, why, values in errors.iterator()
    )
    layouts = [layout for layout in layouts_of(upload) if layout.include]
    columns = [column.name for column in layouts[0].columns] if len(layouts) == 1 else []
    header, name = [_("Sheet"), _("Row"), _("Cause"), *columns], f"{PurePath(upload.name).stem}-left-out.xlsx"
    return written_file(lambda out: write_table(out, header, rows, "xlsx"), name)
