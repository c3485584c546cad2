"""Linking an attribute to a column, and choosing among a code's values."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from annotation.ledgers.choices import ValueAnswer, ValueQuestion, choose_values
from annotation.ledgers.links import link_attribute
from annotation.ledgers.signed_rows import check_not_signed
from annotation.papers.headings import attribute_title
from annotation.papers.rows import OpenValues
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page
from annotation.web.papers.lookup import file_of_names, statement_in
from annotation.web.validation import number_in

NAMES_A_PAGE = 50


@require_POST
@project_page(Role.MANAGER)
def link(request: Request, project: Project, upload_id: int) -> HttpResponse:
    upload, form = file_of_names(project, upload_id), request.POST
    link_attribute(project, upload, form.get("attribute", ""), form.get("column", ""))
    if "overview" in form and not form.get("column"):
        return redirect("project", project.pk)
    statement_in(request, upload_id, eager=True)
    return redirect("summary", project.pk, upload_id)


@require_http_methods(["GET", "HEAD", "POST"])
@project_page(Role.EXPERT)
def values(request: Request, project: Project, upload_id: int) -> HttpResponse:
    if request.method == "POST":
        return _save(request, project, upload_id)
    statement = statement_in(request, upload_id)
    links = statement.ledger.about["links"] if statement.stored else {}
    if statement.sign_off or not links:
        return redirect("summary", project.pk, upload_id)
    attribute = request.GET.get("attribute") or next(iter(links))
    if attribute not in links:
        raise Http404
    lists: dict[str, Any] = {
        choice: OpenValues(statement.ledger, statement.upload, attribute, choice)
        for choice in ("open", "made")
    }
    choice = "made" if "made" in request.GET else "open"
    context = {
        "statement": statement,
        "upload": statement.upload,
        "attribute": attribute,
        "title": attribute_title(statement.ledger, attribute),
        "counts": {name: len(each) for name, each in lists.items()},
        "choice": choice,
        "page": Paginator(lists[choice], NAMES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "papers/values.html", context)


def _save(request: Request, project: Project, upload_id: int) -> HttpResponse:
    check_not_signed(file_of_names(project, upload_id), project)
    form = request.POST
    lines = zip(*map(form.getlist, ("text", "allowed", "written", "seen")), strict=False)
    answers = [
        ValueAnswer(
            # A browser sends a line break in a field as two characters.
            ValueQuestion(
                form.get("attribute", ""), number_in(text), *(each.replace("\r\n", "\n") for each in said)
            ),
            form.get(f"value-{place}", seen),
            seen,
        )
        for place, (text, *said, seen) in enumerate(lines)
    ]
    count = choose_values(project, answers, by=request.user)
    messages.success(request, _("Choices saved: %(count)s.") % {"count": count})
    statement = statement_in(request, upload_id, eager=True)
    if statement.outdated or statement.unchosen or "made" in request.GET:
        return redirect(request.get_full_path())
    return redirect("summary", project.pk, upload_id)
