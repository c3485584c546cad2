from django.apps import AppConfig
from django.db.models.signals import post_delete


class TrainingConfig(AppConfig):
    name = "annotation.training"

    def ready(self) -> None:
        from annotation.labels.signals import labels_changed
        from annotation.training.versions.schedule import note_changes
        from annotation.training.versions.vectors import remove_stray_vectors

        labels_changed.connect(note_changes)
        post_delete.connect(remove_stray_vectors, "projects.Project")
