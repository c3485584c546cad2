from django.urls import include, path

from annotation.web.advice import desk, endpoints, project

of_project = [
    path("", project.adviser_page, name="advice"),
    path("consent/<int:adviser_id>/", project.consent_page, name="advice-consent"),
    path("seek/", project.seek, name="advice-seek"),
    path("off/", project.switch_off, name="advice-off"),
    path("spend/", project.spend, name="advice-spend"),
    path("cases/<int:case_id>/", desk.ask, name="advice-ask"),
]

urlpatterns = [
    path("advisers/", endpoints.advisers, name="advisers"),
    path("advisers/<int:adviser_id>/", endpoints.adviser, name="adviser"),
    path("advisers/<int:adviser_id>/remove/", endpoints.remove, name="adviser-remove"),
    path("projects/<int:project_id>/adviser/", include(of_project)),
]
