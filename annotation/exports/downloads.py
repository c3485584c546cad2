"""Answering a request with a file, for pages and the API alike."""

from collections.abc import Callable
from tempfile import TemporaryFile
from typing import IO

from django.core.files.storage import default_storage
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404

from annotation.rubricators.lifecycle import nodes_of
from annotation.rubricators.models import Rubricator
from annotation.training.models import ModelVersion
from annotation.training.versions.store import model_of
from workbooks.rubricators import write_rubricator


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


def model_file(version: ModelVersion) -> FileResponse:
    if version.file:
        model_of(version)  # refuses a damaged or missing file, and has another trained
    return stored_file(version.file, f"model-{version.number}.keta")
