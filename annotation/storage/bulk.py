"""Writing many rows: executemany on SQLite and COPY on PostgreSQL, several times faster than the ORM."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

from django.db import connection, connections, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import DateField, DecimalField, Field, JSONField, Model, UUIDField

Row = Sequence[Any]
NEED_CONVERSION = (DateField, DecimalField, JSONField, UUIDField)
WORTH_STAGING = 20
as_json = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode
quote = connection.ops.quote_name


def insert_rows(
    model: type[Model],
    fields: Sequence[str],
    rows: Iterable[Row],
    *,
    unique: Sequence[str] = (),
    update: Sequence[str] = (),
) -> None:
    """Insert tuples of plain values; other fields get their defaults.

    A row that exists already, judged by the `unique` fields, has its `update` fields set or is skipped.
    """
    given = fields_of(model, fields)
    others = [
        f for f in model._meta.concrete_fields if f not in given and not (f.db_returning or f.generated)
    ]
    blank = model()
    defaults = [f.get_db_prep_save(f.pre_save(blank, add=True), connection) for f in others]
    values = [(*row, *defaults) for row in converted(given, rows)]
    if not values:
        return
    table, names = quote(model._meta.db_table), columns([*given, *others])
    conflict = ""
    if unique:
        changes = ", ".join(f"{name} = excluded.{name}" for name in columns(fields_of(model, update)))
        action = f"UPDATE SET {changes}" if update else "NOTHING"
        conflict = f"ON CONFLICT ({', '.join(columns(fields_of(model, unique)))}) DO {action}"
    insert = f"INSERT INTO {table} ({', '.join(names)})"
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if _row_by_row(values):
            cursor.executemany(f"{insert} VALUES ({', '.join(['%s'] * len(names))}) {conflict}", values)
        elif unique:
            with staged(cursor, table, names, values):
                cursor.execute(f"{insert} SELECT * FROM staged {conflict}")
        else:
            copy(cursor, table, names, values)


def update_rows(model: type[Model], fields: Sequence[str], rows: Iterable[Row], *, keys: int = 1) -> int:
    """Set the later fields in the rows that match the first `keys` fields. Returns how many did."""
    given = fields_of(model, fields)
    values = converted(given, rows)
    if not values:
        return 0
    table, names = quote(model._meta.db_table), columns(given)
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if _row_by_row(values):
            changes = ", ".join(f"{name} = %s" for name in names[keys:])
            match = " AND ".join(f"{name} = %s" for name in names[:keys])
            reordered = [(*row[keys:], *row[:keys]) for row in values]
            cursor.executemany(f"UPDATE {table} SET {changes} WHERE {match}", reordered)
            return cursor.rowcount
        # A field may be both matched and set, so the staged columns are named by position.
        with staged(cursor, table, names, values):
            changes = ", ".join(f"{name} = staged.c{i}" for i, name in enumerate(names[keys:], keys))
            match = " AND ".join(f"{table}.{name} = staged.c{i}" for i, name in enumerate(names[:keys]))
            cursor.execute(f"UPDATE {table} SET {changes} FROM staged WHERE {match}")
            return cursor.rowcount


def _row_by_row(values: Sequence[Row]) -> bool:
    return connection.vendor == "sqlite" or len(values) < WORTH_STAGING


def fields_of(model: type[Model], names: Sequence[str]) -> list[Any]:
    return [model._meta.get_field(name) for name in names]


def columns(fields: Sequence[Field]) -> list[str]:
    return [quote(str(field.column)) for field in fields]


def converted(fields: Sequence[Field], rows: Iterable[Row]) -> list[Row]:
    """Numbers and strings go to the driver as they are; only other types pay for Django's conversion."""
    special = [(i, field) for i, field in enumerate(fields) if isinstance(field, NEED_CONVERSION)]
    if not special:
        return list(rows)
    database = connections["default"]  # the `connection` proxy is slow to go through for every value
    result: list[Any] = [list(row) for row in rows]
    for i, field in special:
        prepare = (
            as_json
            if isinstance(field, JSONField)
            else cache(partial(field.get_db_prep_save, connection=database))
        )
        for row in result:
            row[i] = None if row[i] is None else prepare(row[i])
    return result


def copy(cursor: CursorWrapper, table: str, names: Sequence[str], rows: Iterable[Row]) -> None:
    with (
        connection.wrap_database_errors,
        cursor.copy(f"COPY {table} ({', '.join(names)}) FROM STDIN") as stream,
    ):
        for row in rows:
            stream.write_row(row)


@contextmanager
def staged(cursor: CursorWrapper, table: str, names: Sequence[str], rows: Iterable[Row]) -> Iterator[None]:
    """The rows in a temporary table, with columns c0, c1, ... typed like the given ones."""
    aliases = [f"c{i}" for i in range(len(names))]
    shape = f"SELECT {', '.join(names)} FROM {table} WITH NO DATA"
    cursor.execute(f"CREATE TEMPORARY TABLE staged ({', '.join(aliases)}) AS {shape}")
    copy(cursor, "staged", aliases, rows)
    cursor.execute("ANALYZE staged")  # or the planner takes it for large and scans the whole target
    yield
    cursor.execute("DROP TABLE staged")
