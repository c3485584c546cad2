from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "annotation.imports"

    def ready(self) -> None:
        from annotation.imports.rubricators.code_changes import request_following
        from annotation.rubricators.edits import rubricator_edited

        rubricator_edited.connect(request_following)
