from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "annotation.imports"

    def ready(self) -> None:
        from annotation.imports.facets import request_catching_up
        from annotation.imports.rubricators.code_changes import request_following
        from annotation.projects.lifecycle import project_restored
        from annotation.rubricators.edits import rubricator_edited

        rubricator_edited.connect(request_following)
        project_restored.connect(request_catching_up)
