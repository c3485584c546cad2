from django.urls import include, path

from annotation.web.projects import index, invitation, members, overview, settings, tools

project_patterns = [
    path("", overview.overview, name="project"),
    path("team/", members.members, name="members"),
    path("team/add/", members.add, name="member-add"),
    path("team/<int:membership_id>/role/", members.change, name="member-role"),
    path("team/<int:membership_id>/remove/", members.remove, name="member-remove"),
    path("team/invitations/", members.new_invitation, name="invitation-new"),
    path("team/invitations/<int:invitation_id>/revoke/", members.revoke, name="invitation-revoke"),
    path("tools/", tools.tools, name="project-tools"),
    path("tools/keys/<int:key_id>/revoke/", tools.revoke, name="key-revoke"),
    path("settings/", settings.settings, name="project-settings"),
    path("settings/options/", settings.method_options, name="method-options"),
    path("settings/threshold/", settings.lift_threshold, name="threshold-lift"),
    path("settings/archive/", settings.archive, name="project-archive"),
    path("settings/delete/", settings.delete, name="project-delete"),
]

urlpatterns = [
    path("", index.projects, name="projects"),
    path("projects/new/", index.new_project, name="project-new"),
    path("projects/<int:project_id>/", include(project_patterns)),
    path("join/<str:token>/", invitation.join, name="join"),
]
