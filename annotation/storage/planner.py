"""Keeping PostgreSQL's planner informed."""

from typing import Any

from django.db import connection
from django.db.models import Model


def prefer_indexes(connection: Any, **signal: Any) -> None:
    """The default is for spinning disks, and has a whole table read for each batch of ids."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET random_page_cost = 1.1")


def refresh_statistics(*models: type[Model]) -> None:
    """After a large write. Until autovacuum comes round, the planner would take the project for small."""
    if connection.vendor == "postgresql":
        tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {tables}")
