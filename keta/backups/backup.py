"""Making a backup while the server runs."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Value
from django.utils import timezone

from classifier.messages import InputError
from keta.backups.archive import (
    FILES,
    FORMAT,
    MANIFEST,
    field_names,
    latest,
    models_at,
    named_files,
    refuse_unknown,
    table_entry,
)

BATCH = 2000
TRIES = 3
SECRETS = {"advisers_adviser": "key"}
"""By table: a column that is written empty, since an archive travels further than a database."""
encode = json.JSONEncoder(default=str, separators=(",", ":")).encode


def write_backup(file: IO[bytes]) -> dict[str, Any]:
    """Write the archive and return its manifest, whose `missing` lists files that storage has lost."""
    missing: list[str] = []
    for _ in range(TRIES):
        file.seek(0)
        file.truncate()
        manifest = write_once(file)
        # A file deleted while we copied is gone from the next snapshot; one lost long ago is missed again.
        if set(manifest["missing"]) <= set(missing):
            break
        missing = manifest["missing"]
    return manifest


def write_once(file: IO[bytes]) -> dict[str, Any]:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
        loader = MigrationLoader(connection)
        if not loader.applied_migrations:
            raise InputError("There is nothing to back up. Check KETA_HOME and DATABASE_URL.")
        refuse_unknown(loader)
        migrations = latest(loader, loader.applied_migrations)
        models = models_at(loader, migrations)
        # A file is stored before the row that names it, so all that the snapshot names are whole by now.
        copied = [name for name in stored_files() if copy_file(archive, name)]
        manifest = {
            "format": FORMAT,
            "release": version("keta-coder"),
            "made_at": timezone.now().isoformat(),
            "migrations": migrations,
            "rows": {model._meta.db_table: write_table(archive, model) for model in models},
            "files": len(copied),
            "missing": sorted(named_files(models) - set(copied)),
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return manifest


@contextmanager
def snapshot() -> Iterator[None]:
    """See the database as at the first query, without holding writers up."""
    if connection.vendor == "sqlite":
        connection.cursor().execute("BEGIN DEFERRED")  # atomic() would take the write lock
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def stored_files(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (folder + name for name in files)
    for name in folders:
        yield from stored_files(f"{folder}{name}/")


def copy_file(archive: ZipFile, name: str) -> bool:
    try:
        with (
            default_storage.open(name) as source,
            archive.open(FILES + name, "w", force_zip64=True) as target,
        ):
            shutil.copyfileobj(source, target)
    except FileNotFoundError:
        return False
    return True


def write_table(archive: ZipFile, model: Any) -> int:
    """The first line names the fields; each further line is a batch of rows."""
    fields, count = field_names(model), 0
    columns = [Value("") if name == SECRETS.get(model._meta.db_table) else name for name in fields]
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH)
    with archive.open(table_entry(model), "w", force_zip64=True) as entry:
        entry.write(encode(fields).encode() + b"\n")
        while batch := list(islice(rows, BATCH)):
            entry.write(encode(batch).encode() + b"\n")
            count += len(batch)
    return count
