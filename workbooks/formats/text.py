"""A text file's lines, gzipped or not."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Self, cast

from classifier.messages import InputError, gettext_noop
from workbooks.formats.encodings import EncodingOption, encoding_options, encodings_of
from workbooks.limits import MEGABYTE, check_file_size

GZIP = b"\x1f\x8b"
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
SAMPLE_BYTES = 64 * 1024
LONGEST_LINE = 8 * MEGABYTE


def known_encoding(name: str) -> str:
    """Python's name for it."""
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise InputError(gettext_noop("There is no encoding %(encoding)s."), encoding=name) from None
    return codecs.lookup(name).name


def damaged(name: str) -> InputError:
    return InputError(gettext_noop("%(name)s is cut off or damaged. Save or copy it again."), name=name)


def not_a_table(name: str) -> InputError:
    return InputError(
        gettext_noop("%(name)s is not a table. Keta reads xlsx, xls, ods, CSV, JSON Lines and plain text."),
        name=name,
    )


@dataclass(frozen=True)
class TextFile:
    path: Path
    name: str
    encoding: str
    encoding_options: list[EncodingOption] = field(default_factory=list)

    @classmethod
    def open(cls, path: Path, name: str, encoding: str | None = None) -> Self:
        sample = _telling_sample(path, name)
        fits = [encoding] if encoding else encodings_of(sample) if sample else ["utf-8"]
        if not fits:
            raise not_a_table(name)
        return cls(path, name, known_encoding(fits[0]), encoding_options(sample, fits) if fits[1:] else [])

    def lines(self) -> Iterator[str]:
        """With their line ends."""
        with _bytes_of(self.path, self.name) as file:
            text = io.TextIOWrapper(file, self.encoding, newline="")
            try:
                for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
                    if len(line) == LONGEST_LINE:
                        raise InputError(
                            gettext_noop("Line %(line)s of %(name)s is too long to be a row of a table."),
                            line=number,
                            name=self.name,
                        )
                    yield line.removeprefix("\ufeff")
            except UnicodeError:
                raise InputError(
                    gettext_noop(
                        "%(name)s is cut off, or is not all in the encoding %(encoding)s. Save it as UTF-8."
                    ),
                    name=self.name,
                    encoding=self.encoding,
                ) from None


@contextmanager
def _bytes_of(path: Path, name: str) -> Iterator[IO[bytes]]:
    with path.open("rb") as file:
        try:
            yield cast(IO[bytes], gzip.GzipFile(fileobj=file)) if file.peek(2).startswith(GZIP) else file
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise damaged(name) from None


def _telling_sample(path: Path, name: str) -> bytes:
    """Lines that are not plain ASCII, which may come late. Empty if there are none."""
    sample, size = b"", 0
    with _bytes_of(path, name) as file:
        while block := file.read(SAMPLE_BYTES) + file.readline(SAMPLE_BYTES):
            if not size and (b"\0" in block or block.startswith(BYTE_ORDER_MARKS)):
                sample = block
            elif len(sample) < SAMPLE_BYTES / 2 and not block.isascii() and b"\0" not in block:
                sample += b"".join(line for line in block.splitlines(keepends=True) if not line.isascii())
            size += len(block)
            check_file_size(name, size)  # a gzipped file counts as inflated
    return sample
