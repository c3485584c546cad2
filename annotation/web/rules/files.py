"""Importing and downloading a project's rules."""

from django.contrib import messages
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRedirect

from annotation.exports.downloads import rules_file
from annotation.exports.requests import FORMATS
from annotation.messages import translated
from annotation.projects.models import Project, Role
from annotation.rules.files import import_rules, names_moved, plan_import, rules_in
from annotation.rules.wording import ACTION_TITLES, TEST_TITLES
from annotation.web.guards import Request, project_page
from classifier.messages import InputError
from workbooks.formats.encodings import ENCODINGS


@require_http_methods(["GET", "POST"])
@project_page(Role.MANAGER)
def import_file(request: Request, project: Project) -> HttpResponse:
    """The form sends its file twice: to see what it would do, and to do it."""
    if "file" not in request.FILES:
        template = "rules/import_plan.html" if request.htmx else "rules/import.html"
        shown = {"encodings": ENCODINGS, "tests": TEST_TITLES, "actions": ACTION_TITLES}
        return render(request, template, shown)
    replacing, fields = "replace" in request.POST, request.POST
    try:
        rules = rules_in(project, request.FILES.getlist("file")[0], fields.get("encoding"))
        plan = plan_import(project, rules, replacing=replacing)
        if fields.get("seen") == plan.summary:
            import_rules(project, rules, replacing=replacing, by=request.user)
            messages.success(request, _("The rules are imported."))
            return HttpResponseClientRedirect(reverse("rules", args=[project.pk]))
    except InputError as error:
        return render(request, "rules/import_plan.html", {"error": translated(error.message)})
    recoded, contradicted = names_moved(project, plan)
    context = {"plan": plan, "recoded": recoded, "contradicted": contradicted}
    return render(request, "rules/import_plan.html", context)


@require_safe
@project_page(Role.VIEWER)
def download(request: Request, project: Project, file_format: str) -> HttpResponseBase:
    if file_format not in FORMATS:
        raise Http404
    return rules_file(project, file_format)
