"""Opening a ZIP, which an xlsx and an ods also are, without trusting it."""

import io
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from classifier.messages import InputError, gettext_noop
from workbooks.formats.text import damaged
from workbooks.limits import MEGABYTE, OverLimit, limits

# The XML of a real sheet shrinks 5 to 50 times.
HIGHEST_RATIO = 200
HARMLESS_BYTES = 32 * MEGABYTE
INFLATED_OVER_FILE_LIMIT = 10
ENCRYPTED = 0x1


def protected(name: str) -> InputError:
    return InputError(
        gettext_noop("%(name)s is protected by a password. Save a copy without the password."), name=name
    )


@contextmanager
def open_archive(path: Path, name: str) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            _check(archive, name)
            yield archive
    except (BadZipFile, EOFError, zlib.error, NotImplementedError):
        raise damaged(name) from None


def _check(archive: ZipFile, name: str) -> None:
    members = archive.infolist()
    if any(member.flag_bits & ENCRYPTED for member in members):
        raise protected(name)
    inflated = sum(member.file_size for member in members)
    padding = sum(m.file_size for m in members if m.file_size > HIGHEST_RATIO * m.compress_size)
    if padding > HARMLESS_BYTES or inflated > INFLATED_OVER_FILE_LIMIT * limits().file_bytes:
        raise OverLimit(
            gettext_noop("%(name)s inflates to %(size)s MB, which is too large for a file of its size."),
            name=name,
            size=f"{inflated // MEGABYTE:,}",
        )


def edited(archive: ZipFile, edits: Mapping[str, Callable[[IO[bytes]], Iterable[bytes]]]) -> IO[bytes]:
    """A copy in memory, in which each of the named parts has gone through its function."""
    copy = io.BytesIO()
    with ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as package:
        for part in archive.namelist():
            with archive.open(part) as source, package.open(part, "w") as target:
                if part in edits:
                    target.writelines(edits[part](source))
                else:
                    shutil.copyfileobj(source, target)
    copy.seek(0)
    return copy
