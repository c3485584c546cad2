from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "annotation.review"

    def ready(self) -> None:
        from annotation.review import team_changes  # noqa: F401
