"""Opening an upload's stored file as a workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory

from annotation.corpora.models import Upload
from workbooks.formats.book import Book
from workbooks.formats.opener import open_book
from workbooks.layouts.layout import READER_VERSION, Layout


@contextmanager
def local_copy(upload: Upload) -> Iterator[Path]:
    """The storage may be remote, and the readers need a local file."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "upload")
        with upload.file.storage.open(upload.file.name) as stored, path.open("wb") as local:
            copyfileobj(stored, local)
        yield path


@contextmanager
def opened(upload: Upload) -> Iterator[Book]:
    with local_copy(upload) as path:
        encoding, delimiter = upload.reading.get("encoding"), upload.reading.get("delimiter")
        # Answers are stored by row, so the rows must be numbered as they were when the file was read.
        version = min((layout.version for layout in layouts_of(upload)), default=READER_VERSION)
        with open_book(path, upload.name, encoding, delimiter, version) as book:
            yield book


def layouts_of(upload: Upload) -> list[Layout]:
    return [Layout.from_json(layout) for layout in upload.reading.get("layouts", [])]
