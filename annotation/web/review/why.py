"""Why a name has its code."""

from collections.abc import Sequence
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from annotation.corpora.models import Item
from annotation.exports.downloads import stored_file, written_file
from annotation.labels.cases import case_with_text
from annotation.labels.models import Case
from annotation.projects.models import Project, Role
from annotation.review.desk import add_comment, rows_of
from annotation.review.groups import record_for
from annotation.review.history import basis_of, histories
from annotation.review.reports import answers_by_item, write_report
from annotation.training.predictions.explanations import explain
from annotation.web.guards import Request, project_page
from annotation.web.review.codes import shown
from annotation.web.review.options import options_for
from annotation.web.validation import number_in

LONG_TEXT = 200
ROWS_SHOWN = 100


def case_in(project: Project, case_id: int) -> Case:
    if (case := case_with_text(project, case_id)) is None:
        raise Http404
    return case


@require_GET
@project_page(Role.VIEWER)
def case_page(request: Request, project: Project, case_id: int) -> HttpResponse:
    case = case_in(project, case_id)
    events = histories(project, [case])[case.pk]
    context = {
        "case": case,
        "long_text": len(case.text.name) > LONG_TEXT,
        "code": shown(project, case.code_id),
        "basis": basis_of(case, events, case.code_id),
        "alternatives": [option for option in options_for(case) if option.id != case.code_id],
        "events": events,
        "rows": rows_with_codes(case, rows_of(case, limit=ROWS_SHOWN)),
    }
    return render(request, "review/case.html", context)


@require_GET
@project_page(Role.VIEWER)
def explanation(request: Request, project: Project, case_id: int) -> HttpResponse:
    """Asked for apart from its page, which so never waits for a model to load."""
    case = case_in(project, case_id)
    code = shown(project, number_in(request.GET.get("code", "")))
    if code is None:
        raise Http404
    record = record_for(case, code.id, number_in(request.GET["row"]) if request.GET.get("row") else None)
    found = explain(project, record, code.node.code, None if case.labelled else case.model_number)
    return render(request, "review/explanation.html", {"explanation": found, "text": case.text.name})


@require_POST
@project_page(Role.EXPERT)
def comment(request: Request, project: Project, case_id: int) -> HttpResponse:
    add_comment(case_in(project, case_id), request.POST.get("text", ""), by=request.user)
    return redirect("case", project.pk, case_id)


@require_GET
@project_page(Role.VIEWER)
def export(request: Request, project: Project, case_id: int) -> HttpResponseBase:
    case = case_in(project, case_id)
    return written_file(lambda out: write_report(out, project, [case.pk]), f"why-{case_id}.xlsx")


@require_GET
@project_page(Role.VIEWER)
def report_page(request: Request, project: Project, report_id: int) -> HttpResponseBase:
    report = get_object_or_404(project.reports, pk=report_id)
    if report.file and "download" in request.GET:
        return stored_file(report.file, "why.xlsx")
    return render(request, "review/report.html", {"report": report})


def rows_with_codes(case: Case, items: Sequence[Item]) -> list[dict[str, Any]]:
    return [
        {"item": item, "answer": answer, "code": shown(case.project, answer.code_id)}
        for item, answer in answers_by_item(case.project, items)
    ]
