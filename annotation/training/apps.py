from django.apps import AppConfig


class TrainingConfig(AppConfig):
    name = "annotation.training"

    def ready(self) -> None:
        from annotation.labels.signals import labels_changed
        from annotation.training.versions.schedule import note_changes

        labels_changed.connect(note_changes)
