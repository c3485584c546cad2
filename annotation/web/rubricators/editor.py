"""The forms that change a rubricator or one of its codes."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.projects.access import visible_projects
from annotation.rubricators import edits, lifecycle
from annotation.rubricators.matcher import find_code
from annotation.rubricators.models import Code, Rubricator
from annotation.web.guards import Request
from annotation.web.rubricators.guards import rubricator_page


@require_POST
@rubricator_page
def add(request: Request, rubricator: Rubricator) -> HttpResponse:
    form = request.POST
    parent = typed_parent(request, rubricator)
    code = edits.add_code(
        rubricator, form.get("code", ""), form.get("title", ""), parent=parent, by=request.user
    )
    messages.success(request, _("%(code)s is added.") % {"code": code.code})
    return back_to(request, rubricator, code)


@require_POST
@rubricator_page
def describe(request: Request, rubricator: Rubricator, code_id: int) -> HttpResponse:
    code, form = get_object_or_404(rubricator.codes, pk=code_id), request.POST
    attributes = dict(zip(form.getlist("attribute"), form.getlist("value"), strict=False))
    edits.describe_code(
        code, title=form.get("title", ""), notes=form.get("notes", ""), attributes=attributes, by=request.user
    )
    return back_to(request, rubricator, code)


@require_POST
@rubricator_page
def move(request: Request, rubricator: Rubricator, code_id: int) -> HttpResponse:
    code = get_object_or_404(rubricator.codes, pk=code_id)
    edits.move_code(code, typed_parent(request, rubricator), by=request.user)
    return back_to(request, rubricator, code)


@require_POST
@rubricator_page
def merge(request: Request, rubricator: Rubricator, code_id: int) -> HttpResponse:
    code = get_object_or_404(rubricator.codes, pk=code_id)
    into = find_code(rubricator, request.POST.get("into", ""))
    edits.merge_code(code, into, by=request.user)
    messages.success(request, _("%(code)s is merged into %(into)s.") % {"code": code.code, "into": into.code})
    return back_to(request, rubricator, into)


@require_POST
@rubricator_page
def retire(request: Request, rubricator: Rubricator, code_id: int) -> HttpResponse:
    code, form = get_object_or_404(rubricator.codes, pk=code_id), request.POST
    edits.set_retired(code, "restore" not in form, branch="branch" in form, by=request.user)
    return back_to(request, rubricator, code)


@require_POST
@rubricator_page
def rename(request: Request, rubricator: Rubricator) -> HttpResponse:
    lifecycle.rename_rubricator(rubricator, request.POST.get("name", ""))
    return back_to(request, rubricator)


@require_POST
@rubricator_page
def delete(request: Request, rubricator: Rubricator) -> HttpResponse:
    lifecycle.delete_rubricator(rubricator)
    messages.success(request, _("“%(name)s” is deleted.") % {"name": rubricator.name})
    return redirect("rubricators")


def typed_parent(request: Request, rubricator: Rubricator) -> Code | None:
    written = request.POST.get("parent", "").strip()
    return find_code(rubricator, written) if written else None


def back_to(request: Request, rubricator: Rubricator, code: Code | None = None) -> HttpResponse:
    """To the browser that the form was in: a project's, or the rubricator's own."""
    using = visible_projects(request.user).filter(rubricator=rubricator).values_list("pk", flat=True)
    pages = [reverse("project-rubricator", args=[project_id]) for project_id in using]
    page = request.POST.get("page")
    if page not in pages:
        page = reverse("rubricator", args=[rubricator.pk])
    return redirect(f"{page}?{urlencode({'code': code.code})}" if code else page)
