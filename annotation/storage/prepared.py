"""Queries that are turned into SQL once and run many times.

Django takes about ten times as long to build a small query as the database takes to run it, and one answer
at the review desk makes dozens of them.
"""

import json
from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import cache
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import BigIntegerField, Expression, QuerySet

Values = ParamSpec("Values")
Row = TypeVar("Row")


class Slot(Expression):
    """Stands in the SQL for the argument at its place."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def prepared(build: Callable[Values, QuerySet[Any, Row]]) -> Callable[Values, list[Row]]:
    """Call the function once, with slots for arguments, so it may only pass them to filters.

    The arguments are positional: numbers, strings, times, or lists for `among`.
    """

    @cache
    def compiled() -> tuple[QuerySet[Any, Row], Any, str, Any]:
        slots: Any = map(Slot, range(len(signature(build).parameters)))
        queryset = build(*slots)  # type: ignore[call-arg]
        compiler = queryset.query.get_compiler("default")
        sql, params = compiler.as_sql()
        return queryset, compiler, sql, params

    def run(*values: Values.args, **_: Values.kwargs) -> list[Row]:
        queryset, shared, sql, params = compiled()
        compiler, database = copy(shared), connections["default"]
        filled = [
            _adapted(values[each.place], database) if isinstance(each, Slot) else each for each in params
        ]
        compiler.connection, compiler.as_sql = database, lambda: (sql, filled)
        rows: Any = queryset.all()
        rows.query.get_compiler = lambda *_, **__: compiler
        return list(rows)

    return run


def _adapted(value: Any, database: Any) -> Any:
    if isinstance(value, datetime):
        return database.ops.adapt_datetimefield_value(value)
    if isinstance(value, list) and database.vendor == "sqlite":
        return json.dumps(value)
    if isinstance(value, int) and abs(value) > BigIntegerField.MAX_BIGINT:
        return None  # as in the ORM, it matches nothing
    return value
