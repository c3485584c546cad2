"""Writing a rule, with a look at what it would take."""

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.messages import translated
from annotation.projects.models import Project, Role
from annotation.review.groups import conditions_for
from annotation.rules import edits
from annotation.rules.drafts import condition_columns, preview_rule, rule_from
from annotation.rules.models import StoredRule
from annotation.rules.wording import ACTION_TITLES, TEST_TITLES
from annotation.web.guards import Request, project_page
from annotation.web.review.why import case_in
from annotation.web.rules.forms import as_query, rule_in, typed_in
from annotation.web.validation import optional_number
from classifier.messages import InputError
from classifier.text.identity import fold


@require_http_methods(["GET", "POST"])
@project_page(Role.EXPERT)
def new(request: Request, project: Project) -> HttpResponse:
    """The address may fill in the fields, or name the case to start from."""
    project.require_rubricator()
    if request.method == "GET":
        fields = request.GET
        if case_id := optional_number(fields, "case"):
            case, row = case_in(project, case_id), optional_number(fields, "row")
            also = conditions_for(case, row) if row else []
            rule = rule_from(case, optional_number(fields, "option"), fields.get("words", ""), also)
            fields = QueryDict(as_query(rule))
        return editor(request, project, fields)
    try:
        stored = edits.add_rule(project, rule_in(project, request.POST), by=request.user)
    except InputError as error:
        return editor(request, project, request.POST, error=error)
    messages.success(request, _("Rule %(number)s is saved.") % {"number": stored.number})
    back = f"?{urlencode({'desk': request.GET['desk']})}" if "desk" in request.GET else ""
    return redirect(reverse("rules", args=[project.pk]) + back)


@require_http_methods(["GET", "POST"])
@project_page(Role.EXPERT)
def edit(request: Request, project: Project, rule_id: int) -> HttpResponse:
    stored = get_object_or_404(project.rules, pk=rule_id)
    if request.method == "GET":
        return editor(request, project, QueryDict(as_query(edits.listed(project, [stored])[0].rule)), stored)
    try:
        rule, seen = rule_in(project, request.POST), optional_number(request.POST, "revision")
        edits.change_rule(stored, rule, by=request.user, seen_revision=seen)
    except InputError as error:
        return editor(request, project, request.POST, stored, error)
    return redirect("rule", project.pk, stored.pk)


@require_safe
@project_page(Role.EXPERT)
def preview(request: Request, project: Project) -> HttpResponse:
    stored = project.rules.filter(pk=optional_number(request.GET, "rule") or 0).first()
    try:
        rule = rule_in(project, request.GET)
    except InputError as error:
        return render(request, "rules/reach.html", {"unfinished": translated(error.message)})
    present = set(map(fold, ["", *condition_columns(project)]))
    missing = [each.column for each in rule.conditions if fold(each.column) not in present]
    context = {"reach": preview_rule(project, rule, stored), "rule": rule, "missing": missing}
    return render(request, "rules/reach.html", context)


@require_POST
@project_page(Role.EXPERT)
def move(request: Request, project: Project, rule_id: int) -> HttpResponse:
    stored = get_object_or_404(project.rules, pk=rule_id)
    edits.move_rule(stored, optional_number(request.POST, "place") or 1, by=request.user)
    return redirect("rules", project.pk)


@require_POST
@project_page(Role.EXPERT)
def delete(request: Request, project: Project, rule_id: int) -> HttpResponse:
    stored, seen = get_object_or_404(project.rules, pk=rule_id), optional_number(request.POST, "revision")
    edits.delete_rule(stored, by=request.user, seen_revision=seen)
    return redirect("rule", project.pk, stored.pk)


@require_POST
@project_page(Role.EXPERT)
def restore(request: Request, project: Project, rule_id: int) -> HttpResponse:
    edits.restore_rule(get_object_or_404(project.rules, pk=rule_id), by=request.user)
    return redirect("rule", project.pk, rule_id)


def editor(
    request: Request,
    project: Project,
    fields: QueryDict,
    stored: StoredRule | None = None,
    error: InputError | None = None,
) -> HttpResponse:
    context = typed_in(fields) | {
        "stored": stored,
        "revision": fields.get("revision") or (stored and stored.revision),
        "error": error and translated(error.message),
        "tests": TEST_TITLES,
        "actions": ACTION_TITLES,
        "columns": condition_columns(project),
    }
    return render(request, "rules/editor.html", context, status=422 if error else 200)
