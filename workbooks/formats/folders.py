"""A ZIP of text files, in one folder a class."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from zipfile import ZipInfo

from classifier.messages import InputError, gettext_noop
from workbooks.cells import Cell
from workbooks.formats.archives import open_archive
from workbooks.formats.book import Book, Sheet
from workbooks.formats.encodings import encodings_of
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

    def read() -> Iterator[list[Cell]]:
        yield ["file", "text", "code"]
        with open_archive(path, name) as archive:
            for member, place in documents:
                with archive.open(member) as file:
                    data = file.read(enough)
                text = data.decode(encoding or [*encodings_of(data), "utf-8"][0], errors="replace")
                yield [str(place), text.strip(), place.parent.name]

    return Book(path, name, "zip", [Sheet("", name, read)])


def _documents(members: list[ZipInfo]) -> list[tuple[ZipInfo, PurePosixPath]]:
    # Windows writes names in the console's code page and does not say so; zipfile then reads them as cp437.
    unmarked = {m: m.filename.encode("cp437") for m in members if not m.flag_bits & NAMES_ARE_UTF8}
    encoding = [*encodings_of(b"\n".join(unmarked.values())), "cp437"][0]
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
