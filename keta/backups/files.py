"""Putting an archive's files in storage, which has no transactions."""

import shutil
from contextlib import ExitStack
from hashlib import file_digest
from tempfile import TemporaryFile
from typing import Any
from zipfile import ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage

from keta.backups.archive import FILES


def files_in(archive: ZipFile) -> set[str]:
    entries = archive.infolist()
    return {
        e.filename.removeprefix(FILES) for e in entries if e.filename.startswith(FILES) and not e.is_dir()
    }


def restore_files(archive: ZipFile, undo: ExitStack) -> None:
    """Each change leaves its reverse on `undo`."""
    for name in sorted(files_in(archive)):
        if default_storage.exists(name):  # the storage also refuses a name that leads out of it
            with default_storage.open(name) as stored, archive.open(FILES + name) as wanted:
                if _digest(stored) == _digest(wanted):
                    continue
                # Names are random, so this is a damaged copy of the same file.
                aside = undo.enter_context(TemporaryFile(dir=settings.KETA_HOME))  # noqa: SIM115
                stored.seek(0)
                shutil.copyfileobj(stored, aside)
                aside.flush()
            undo.callback(_put, name, aside)
        else:
            undo.callback(default_storage.delete, name)
        with archive.open(FILES + name) as wanted:
            _put(name, wanted)


def _digest(file: Any) -> bytes:
    return file_digest(file, "sha256").digest()


def _put(name: str, content: Any) -> None:
    default_storage.delete(name)  # or the storage would pick another name
    default_storage.save(name, File(content))
