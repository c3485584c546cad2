from django.urls import include, path

from annotation.web.papers import rows, signatures, summary, values

one_file = [
    path("", summary.summary, name="summary"),
    path("table/", summary.table, name="summary-table"),
    path("rows/", rows.rows, name="summary-rows"),
    path("workbook/", summary.workbook, name="summary-workbook"),
    path("reasons/", summary.reasons, name="summary-reasons"),
    path("link/", values.link, name="attribute-link"),
    path("values/", values.values, name="attribute-values"),
    path("sign/", signatures.sign, name="sign-off"),
]
one_signature = [
    path("reopen/", signatures.reopen_file, name="sign-off-reopen"),
    path("summary/", signatures.summary, name="sign-off-summary"),
    path("reasons/", signatures.reasons, name="sign-off-reasons"),
]
urlpatterns = [
    path("projects/<int:project_id>/papers/", summary.papers, name="papers"),
    path("projects/<int:project_id>/papers/<int:upload_id>/", include(one_file)),
    path("projects/<int:project_id>/papers/signatures/<int:sign_off_id>/", include(one_signature)),
]
