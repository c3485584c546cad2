from django.apps import AppConfig


class ProjectsConfig(AppConfig):
    name = "annotation.projects"

    def ready(self) -> None:
        from annotation.accounts.users import access_ended
        from annotation.projects.invitations import revoke_invitations_of

        access_ended.connect(revoke_invitations_of)
