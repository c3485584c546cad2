"""Opening an upload's stored file as a workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory

from annotation.corpora.models import Upload
from workbooks.formats.book import Book
from workbooks.formats.opener import open_book
from workbooks.layouts.layout import Layout


@contextmanager
def opened(upload: Upload) -> Iterator[Book]:
    """The storage may be remote, and the readers need a local file."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with upload.file.storage.open(upload.file.name) as stored, path.open("wb") as local:
            copyfileobj(stored, local)
        encoding, delimiter = upload.reading.get("encoding"), upload.reading.get("delimiter")
        with open_book(path, name=upload.name, encoding=encoding, delimiter=delimiter) as book:
            yield book


def layouts_of(upload: Upload) -> list[Layout]:
    return [Layout.from_json(layout) for layout in upload.reading.get("layouts", [])]
