"""Coding an audit's names blind: the page shows no suggestion."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from annotation.audits.checks import answer_check, cells_to_check, last_answered, next_check
from annotation.audits.models import Audit, Check
from annotation.projects.models import Project, Role
from annotation.review.code_search import find_codes
from annotation.rubricators.trees import tree_of
from annotation.web.audits.reports import counts_of
from annotation.web.guards import Request, project_page
from annotation.web.review.codes import posted_code, shown
from annotation.web.validation import tidy

FEW_CODES = 12
"""So few are listed without a search."""


@project_page(Role.EXPERT)
@require_safe
@never_cache
def ask_next(request: Request, project: Project, audit_id: int) -> HttpResponse:
    audit = get_object_or_404(project.audits, pk=audit_id)
    check = next_check(audit, by=request.user) if audit.state == Audit.State.OPEN else None
    return _question(request, audit, check) if check else redirect("audit", project.pk, audit.pk)


@project_page(Role.EXPERT)
@never_cache
def answer(request: Request, project: Project, audit_id: int, check_id: int) -> HttpResponse:
    audit = get_object_or_404(project.audits, pk=audit_id)
    check = get_object_or_404(audit.checks, pk=check_id)
    if request.method == "POST":
        code = None if "no_code" in request.POST else posted_code(project, request.POST.get("code", ""))
        answer_check(check, code, by=request.user)
    elif audit.state == Audit.State.OPEN and check.answered_by == request.user:
        return _question(request, audit, check)
    return redirect("audit-check", project.pk, audit.pk)


@project_page(Role.EXPERT)
@require_safe
def search(request: Request, project: Project) -> HttpResponse:
    query = tidy(request.GET.get("q", ""))
    return render(request, "audits/found.html", {"found": _codes_for(project, query), "query": query})


def _question(request: Request, audit: Audit, check: Check) -> HttpResponse:
    context = {
        "audit": audit,
        "check": check,
        "counts": counts_of(audit),
        "columns": cells_to_check(check),
        "previous": None if check.answered_at else last_answered(audit, request.user),
        "found": _codes_for(request.project, ""),
    }
    return render(request, "audits/check.html", context)


def _codes_for(project: Project, query: str) -> list:
    if query:
        # An audit judges the model, so the model must not prompt the auditor.
        return [shown(project, each.code_id) for each in find_codes(project, query, ask_model=False)]
    tree = tree_of(project.rubricator) if project.rubricator else None
    if tree is None or len(tree.hierarchy) > FEW_CODES:
        return []
    return [shown(project, tree.id_of[node.code]) for node in tree.hierarchy if not node.retired]
