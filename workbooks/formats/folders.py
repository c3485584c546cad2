"""A ZIP of text files, in one folder a class."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from pathlib import Path, PurePosixPath
from zipfile import ZipInfo

from classifier.messages import InputError, gettext_noop
from workbooks.cells import Cell
from workbooks.formats.archives import open_archive
from workbooks.formats.book import Book, Sheet
from workbooks.formats.encodings import encoding_of_file_names, encoding_options, encodings_of
from workbooks.formats.text import BYTE_ORDER_MARKS, SAMPLE_BYTES, known_encoding
from workbooks.limits import check_file_size, limits

NAMES_ARE_UTF8 = 0x800
TEXT_SUFFIXES = {".txt", ".text", ".md", ""}
BYTES_A_CHARACTER = 4


def open_folders(path: Path, name: str, encoding: str | None = None) -> Book:
    with open_archive(path, name) as archive:
        documents = _documents(archive.infolist())
    if not documents:
        raise InputError(
            gettext_noop("%(name)s holds no text files. If it holds a table, unpack it first."), name=name
        )
    check_file_size(name, sum(member.file_size for member, _ in documents))
    # Enough of an overlong file is read for it to be reported as such.
    enough = (limits().text_length + 1) * BYTES_A_CHARACTER

    def contents() -> Iterator[tuple[PurePosixPath, bytes]]:
        with open_archive(path, name) as archive:
            for member, place in documents:
                with archive.open(member) as file:
                    yield place, file.read(enough)

    # One short text says little of its encoding, so they are judged together.
    sample = b"" if encoding else _sample_of(data for _, data in contents())
    fits = [known_encoding(encoding)] if encoding else encodings_of(sample) if sample else []

    def read() -> Iterator[list[Cell]]:
        yield ["file", "text", "code"]
        for place, data in contents():
            own = [] if encoding and not _is_unicode(data) else encodings_of(data)
            chosen = own if len(own) == 1 else [*fits, *own, "utf-8"]
            yield [str(place), data.decode(chosen[0], errors="replace").strip(), place.parent.name]

    options = encoding_options(sample, fits) if fits[1:] else []
    return Book(path, name, "zip", [Sheet("", name, read)], encoding, encoding_options=options)


def _is_unicode(data: bytes) -> bool:
    # Its last letter may be cut in two.
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(data, final=len(data) < SAMPLE_BYTES)
    return data.startswith(BYTE_ORDER_MARKS) or "\ufffd" not in text


def _sample_of(texts: Iterable[bytes]) -> bytes:
    sample = b""
    for data in filterfalse(_is_unicode, texts):
        sample += data[:SAMPLE_BYTES] + b"\n"
        if len(sample) > SAMPLE_BYTES:
            break
    return sample


def _documents(members: list[ZipInfo]) -> list[tuple[ZipInfo, PurePosixPath]]:
    # zipfile reads a name that is not marked as UTF-8 as cp437.
    unmarked = {m: m.filename.encode("cp437") for m in members if not m.flag_bits & NAMES_ARE_UTF8}
    encoding = encoding_of_file_names(b"\n".join(name for name in unmarked.values() if not name.isascii()))
    documents = []
    for member in members:
        spelled = (
            unmarked[member].decode(encoding, errors="replace") if member in unmarked else member.filename
        )
        place = PurePosixPath(spelled.replace("\\", "/"))
        hidden = any(part.startswith((".", "__MACOSX")) for part in place.parts)
        is_text = place.suffix.lower() in TEXT_SUFFIXES or place.suffix[1:].isdigit()
        if is_text and not hidden and not spelled.endswith(("/", "\\")):
            documents.append((member, place))
    return documents
