from django.apps import AppConfig


class AuditsConfig(AppConfig):
    name = "annotation.audits"

    def ready(self) -> None:
        from annotation.audits.evidence import reopen_undone, weigh_checks
        from annotation.labels.signals import labels_changed
        from annotation.training.proofs import files_surveyed

        labels_changed.connect(reopen_undone)
        files_surveyed.connect(weigh_checks)
