"""Bringing an installation back from a backup."""

import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.contrib.auth import get_user_model
from django.core.exceptions import FieldDoesNotExist, SuspiciousFileOperation, ValidationError
from django.core.management.color import no_style
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from annotation.storage.bulk import insert_rows
from classifier.messages import InputError
from keta.backups.archive import (
    FORMAT,
    MANIFEST,
    Migration,
    latest,
    models_at,
    named_files,
    refuse_unknown,
    table_entry,
)
from keta.backups.files import files_in, restore_files
from keta.schema import one_at_a_time

UNREADABLE = (BadZipFile, KeyError, TypeError, ValueError, EOFError, zlib.error)
UNFIT = (FieldDoesNotExist, IntegrityError, SuspiciousFileOperation, ValidationError)


@contextmanager
def reading(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (*UNREADABLE, *UNFIT) as error:
        if isinstance(error, InputError):
            raise
        raise InputError("%(path)s is not a Keta backup, or it is damaged.", path=path) from error


def incomplete(archive: ZipFile, lacking: str) -> InputError:
    return InputError("%(path)s is incomplete: it lacks %(lacking)s.", path=archive.filename, lacking=lacking)


def read_manifest(path: Path) -> dict[str, Any]:
    """Refuse at once an archive that is damaged, or lacks a table or a file."""
    with reading(path) as archive:
        manifest, loader = json.loads(archive.read(MANIFEST)), MigrationLoader(None)
        if manifest["format"] > FORMAT or set(migrations_of(manifest)) - set(loader.graph.nodes):
            raise InputError("%(path)s was made by a newer release of Keta. Upgrade Keta first.", path=path)
        if archive.testzip() or not manifest["migrations"]:
            raise BadZipFile
        entries = set(archive.namelist())
        for model in models_at(loader, migrations_of(manifest)):
            if table_entry(model) not in entries:
                raise incomplete(archive, f"the table {model._meta.db_table}")
        if (lost := manifest["files"] - len(files_in(archive))) > 0:
            raise incomplete(archive, f"{lost} of its {manifest['files']} files")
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
    """Put the archive in place of Keta's tables, migrated to this release, or change nothing."""
    # SQLite changes its schema within a transaction only if foreign keys were switched off before it.
    with one_at_a_time(), connection.constraint_checks_disabled(), ExitStack() as undo:
        with transaction.atomic():
            drop_tables()
            MigrationExecutor(connection, check_keys).migrate(migrations_of(manifest))
            with reading(path) as archive:
                restore_tables(archive, manifest)
                restore_files(archive, undo)
            executor = MigrationExecutor(connection, check_keys)
            executor.migrate(executor.loader.graph.leaf_nodes())
            emit_post_migrate_signal(0, False, connection.alias)
        undo.pop_all()
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")


def check_keys(stage: str, *_: Any) -> None:
    """After each migration, as its commit would: PostgreSQL alters no table that has checks pending."""
    if stage == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def drop_tables() -> None:
    """Only those that Keta's migrations made, in case the database is shared."""
    loader = MigrationLoader(connection)
    refuse_unknown(loader)
    if not any(app == get_user_model()._meta.app_label for app, _ in loader.applied_migrations):
        return  # Keta was never here
    state = loader.project_state(latest(loader, loader.applied_migrations))
    made = {model._meta.db_table for model in state.apps.get_models(include_auto_created=True)}
    tables = [connection.ops.quote_name(t) for t in connection.introspection.table_names() if t in made]
    with connection.cursor() as cursor:
        # All at once on PostgreSQL: CASCADE would take other people's views and foreign keys along.
        for names in tables if connection.vendor == "sqlite" else [", ".join(tables)]:
            cursor.execute(f"DROP TABLE {names}")
    MigrationRecorder(connection).flush()


def restore_tables(archive: ZipFile, manifest: dict[str, Any]) -> None:
    models = models_at(MigrationLoader(None), migrations_of(manifest))
    for model in models:  # in any order: foreign keys are checked afterwards
        table = model._meta.db_table
        if restore_table(archive, model) < manifest["rows"][table]:
            raise incomplete(archive, f"rows of the table {table}")
    connection.check_constraints([model._meta.db_table for model in models])
    if lost := named_files(models) - files_in(archive) - set(manifest["missing"]):
        raise incomplete(archive, f"the file {min(lost)}")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def restore_table(archive: ZipFile, model: Any) -> int:
    count = 0
    with archive.open(table_entry(model)) as lines:
        fields = json.loads(lines.readline())
        try:
            for rows in map(json.loads, lines):
                insert_rows(model, fields, rows)
                count += len(rows)
        except DataError as error:
            raise InputError(
                "The table %(table)s holds a value that this database refuses: %(cause)s",
                table=model._meta.db_table,
                cause=str(error).splitlines()[0],
            ) from error
    return count
