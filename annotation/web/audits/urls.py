from django.urls import include, path

from annotation.web.audits import checks, coarse, reports

audit_patterns = [
    path("", reports.audits, name="audits"),
    path("draw/", reports.draw, name="audit-draw"),
    path("files/<int:upload_id>/", reports.estimate, name="file-estimate"),
    path("target/", reports.target, name="target-reached"),
    path("coarse/", coarse.gains, name="coarse-gains"),
    path("codes/", checks.search, name="audit-search"),
    path("<int:audit_id>/", reports.audit, name="audit"),
    path("<int:audit_id>/finish/", reports.finish, name="audit-finish"),
    path("<int:audit_id>/cancel/", reports.cancel, name="audit-cancel"),
    path("<int:audit_id>/check/", checks.ask_next, name="audit-check"),
    path("<int:audit_id>/check/<int:check_id>/", checks.answer, name="audit-answer"),
]

urlpatterns = [path("projects/<int:project_id>/audits/", include(audit_patterns))]
