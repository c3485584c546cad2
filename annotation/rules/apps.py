from django.apps import AppConfig
from django.db.models.signals import post_save, pre_delete


class RulesConfig(AppConfig):
    name = "annotation.rules"

    def ready(self) -> None:
        from annotation.rules.publication import follow_language, protect_edition

        post_save.connect(follow_language, "training.ModelVersion")
        pre_delete.connect(protect_edition, "rubricators.Rubricator")
