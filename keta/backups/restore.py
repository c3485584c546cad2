"""Bringing an installation back from a backup."""

import json
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.contrib.auth import get_user_model
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management.color import no_style
from django.db import DataError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from annotation.storage.bulk import insert_rows
from classifier.messages import InputError
from keta.backups.archive import FILES, FORMAT, MANIFEST, Migration, models_at, table_entry
from keta.schema import migrate


def read_manifest(path: Path) -> dict[str, Any]:
    """Check the whole archive, so that nothing is replaced by something that turns out to be broken."""
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if archive.testzip():
                raise BadZipFile
        unknown = set(migrations_of(manifest)) - set(MigrationLoader(None).graph.nodes)
        newer = manifest["format"] > FORMAT or unknown
    except (BadZipFile, KeyError, TypeError, ValueError, EOFError, zlib.error) as error:
        raise InputError("%(path)s is not a Keta backup, or it is damaged.", path=path) from error
    if newer:
        raise InputError("%(path)s was made by a newer release of Keta. Upgrade Keta first.", path=path)
    return manifest


def migrations_of(manifest: dict[str, Any]) -> list[Migration]:
    return [(app, name) for app, name in manifest["migrations"]]


def has_accounts() -> bool:
    users = get_user_model()
    return (
        users._meta.db_table in connection.introspection.table_names() and users.objects.values("pk").exists()
    )


def is_in_use() -> bool:
    """Whether another process, such as a server or a worker, is connected to the database."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
                "AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
            )
            return cursor.fetchone() is not None
        try:
            cursor.execute("PRAGMA journal_mode=DELETE")  # leaving WAL needs the file to itself
        except OperationalError:
            return True
        cursor.execute("PRAGMA journal_mode=WAL")
    return False


def restore(path: Path, manifest: dict[str, Any]) -> None:
    """Put the archive in place of whatever the database holds."""
    migrations = migrations_of(manifest)
    drop_tables()
    executor = MigrationExecutor(connection)
    executor.migrate(migrations)
    models = models_at(executor.loader, migrations)
    with ZipFile(path) as archive, transaction.atomic():
        for entry in archive.namelist():
            if entry.startswith(FILES):
                restore_file(archive, entry)
        for model in models:  # in any order: foreign keys are checked at the commit
            restore_table(archive, model)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(statement)
    migrate()
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


def drop_tables() -> None:
    """Only Keta's own, in case the database is shared."""
    apps = tuple(f"{app}_" for app in MigrationLoader(None).migrated_apps)
    ours = [name for name in connection.introspection.table_names() if name.startswith(("django_", *apps))]
    with connection.schema_editor() as editor:
        for table in ours:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def restore_file(archive: ZipFile, entry: str) -> None:
    name = entry.removeprefix(FILES)
    default_storage.delete(name)  # or the storage would pick another name; it also refuses names outside it
    with archive.open(entry) as source:
        default_storage.save(name, File(source))


def restore_table(archive: ZipFile, model: Any) -> None:
    with archive.open(table_entry(model)) as lines:
        fields = json.loads(next(lines))
        try:
            for line in lines:
                insert_rows(model, fields, json.loads(line))
        except DataError as error:
            raise InputError(
                "The table %(table)s holds a value that this database refuses: %(cause)s",
                table=model._meta.db_table,
                cause=str(error).splitlines()[0],
            ) from error
