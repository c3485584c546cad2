"""A backup is a ZIP of a manifest, one JSON-lines file a table, and the stored files.

Rows are read and written through the models as they stood at the backup's migrations. So an archive suits
either database, and any later release can restore it and migrate from there.
"""

from collections.abc import Iterable
from typing import Any

from django.db.migrations.loader import MigrationLoader
from django.db.models import FileField

from classifier.messages import InputError

FORMAT = 1
MANIFEST = "manifest.json"
FILES = "files/"
Migration = tuple[str, str]


def table_entry(model: Any) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def field_names(model: Any) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if not field.generated]


def latest(loader: MigrationLoader, applied: Iterable[Migration]) -> list[Migration]:
    """The last applied migration of each app."""
    nodes = set(applied) & set(loader.graph.nodes)
    followed = {
        parent.key for node in nodes for parent in loader.graph.node_map[node].parents if parent[0] == node[0]
    }
    return sorted(nodes - followed)


def models_at(loader: MigrationLoader, migrations: list[Migration]) -> list[Any]:
    """Sessions are left out: they would be a way in for whoever holds the archive."""
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.proxy and model._meta.app_label != "sessions"]


def named_files(models: list[Any]) -> set[str]:
    return {
        name
        for model in models
        for field in model._meta.concrete_fields
        if isinstance(field, FileField)
        for name in model._base_manager.values_list(field.name, flat=True)
        if name
    }


def refuse_unknown(loader: MigrationLoader) -> None:
    """Leave alone a database that has migrations which this release does not."""
    replaced = {key for squashed in loader.replacements.values() for key in squashed.replaces}
    if set(loader.applied_migrations) - set(loader.disk_migrations) - replaced:
        raise InputError(
            "The database was made by a newer release of Keta, or by another Django application. "
            "Upgrade Keta, or give it a database of its own."
        )
