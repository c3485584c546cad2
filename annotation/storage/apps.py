from django.apps import AppConfig
from django.db.backends.signals import connection_created

from annotation.storage import lookups, planner, turns


class StorageConfig(AppConfig):
    name = "annotation.storage"

    def ready(self) -> None:
        lookups.register()
        connection_created.connect(turns.install)
        connection_created.connect(planner.prefer_indexes)
