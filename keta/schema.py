"""Bringing the database up to this release."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from classifier.drafts import draft_of
from keta.backups.archive import refuse_unknown
from keta.backups.backup import write_backup

logger = logging.getLogger(__name__)
COPIES_KEPT = 3
ADVISORY_LOCK = int.from_bytes(b"keta")


def migrate() -> None:
    with one_at_a_time():
        executor = MigrationExecutor(connection)
        loader = executor.loader
        refuse_unknown(loader)
        if not executor.migration_plan(loader.graph.leaf_nodes()):
            return
        if loader.applied_migrations:
            logger.info("Kept a copy of the database at %s", keep_copy())
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Servers and workers that start together must not migrate together."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(settings.KETA_HOME / "migration.lock", timeout=3600)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.close()  # which frees the lock


def keep_copy() -> Path:
    """To go back to if an upgrade goes wrong: SQLite's own file, or a backup of PostgreSQL."""
    embedded = connection.vendor == "sqlite"
    pattern = "keta-*.sqlite3" if embedded else "upgrade-*.zip"
    folder = settings.KETA_HOME / "copies"
    folder.mkdir(exist_ok=True)
    for abandoned in folder.glob(f".{pattern}.*.part"):  # by an upgrade that was killed
        abandoned.unlink()
    path = folder / pattern.replace("*", f"{timezone.now():%Y%m%d-%H%M%S}")
    with draft_of(path, private=True) as draft:
        if embedded:
            connection.cursor().execute("VACUUM INTO %s", [str(draft)])
        else:
            with draft.open("wb") as file:
                write_backup(file)
    for old in sorted(folder.glob(pattern))[:-COPIES_KEPT]:
        old.unlink()
    return path
