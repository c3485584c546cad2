from django.urls import include, path

from annotation.web.review import codes, collisions, desk, desk_fields, desk_lists, last_action, results, why

of_results = [
    path("", results.results_page, name="results"),
    path("bulk/", results.apply_in_bulk, name="results-bulk"),
    path("undo/", last_action.undo, name="results-undo"),
    path("codes/", codes.search, name="code-search"),
    path("values/", results.column_values, name="column-values"),
    path("<int:case_id>/offers/", results.offers, name="results-offers"),
    path("<int:case_id>/edit/", results.edit, name="results-edit"),
    path("why/", results.export_reasons, name="why-request"),
    path("why/<int:report_id>/", why.report_page, name="why-report"),
    path("<int:case_id>/", why.case_page, name="case"),
    path("<int:case_id>/explanation/", why.explanation, name="case-explanation"),
    path("<int:case_id>/comment/", why.comment, name="case-comment"),
    path("<int:case_id>/export/", why.export, name="case-export"),
]

of_desk = [
    path("", desk.desk_page, name="desk"),
    path("group/", desk.answer_group, name="desk-group"),
    path("undo/", desk.undo, name="desk-undo"),
    path("order/", desk_lists.change_order, name="desk-order"),
    path("fields/", desk_fields.fields_page, name="desk-fields"),
    path("list/confirm/", desk_lists.confirm_list, name="desk-confirm"),
    path("list/leave/", desk_lists.leave_list, name="desk-leave-list"),
    path("<int:case_id>/list/", desk_lists.open_list, name="desk-list"),
    path("skipped/", desk.bring_back, name="desk-bring-back"),
    path("<int:case_id>/answer/", desk.answer, name="desk-answer"),
    path("<int:case_id>/skip/", desk.skip, name="desk-skip"),
    path("<int:case_id>/comment/", desk.comment, name="desk-comment"),
    path("<int:case_id>/hold/", desk.hold, name="desk-hold"),
    path("<int:case_id>/rows/", desk.rows, name="desk-rows"),
]

of_collisions = [
    path("", collisions.collisions_page, name="collisions"),
    path("agreement/", collisions.agreement_page, name="agreement"),
    path("undo/", collisions.undo, name="collisions-undo"),
    path("<int:case_id>/rule/", collisions.rule_on_case, name="collision-rule"),
    path("groups/<int:group_id>/rule/", collisions.rule_on_group, name="twins-rule"),
]

urlpatterns = [
    path("projects/<int:project_id>/results/", include(of_results)),
    path("projects/<int:project_id>/review/", include(of_desk)),
    path("projects/<int:project_id>/collisions/", include(of_collisions)),
]
