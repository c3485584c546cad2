"""A file's summary, and the workbooks that go with it."""

from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.labels.models import Case
from annotation.labels.totals import totals_by_state
from annotation.ledgers.links import likely_links, linkable_columns
from annotation.papers.differences import differing_rows
from annotation.papers.downloads import request_reasons, request_summary
from annotation.papers.headings import attribute_title
from annotation.papers.precision import precision_in_words
from annotation.papers.progress import files_with_progress
from annotation.papers.signatures import last_signing
from annotation.papers.statement import Statement
from annotation.papers.summary import breakdowns, levels_in
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page
from annotation.web.papers.lookup import file_of_names, statement_in

FIGURES_SHOWN, FIGURES_A_PAGE = 12, 100


@require_safe
@project_page(Role.VIEWER)
def papers(request: Request, project: Project) -> HttpResponse:
    files = files_with_progress(project)
    if len(files) == 1:
        return redirect("summary", project.pk, files[0].upload.pk)
    return render(request, "papers/files.html", {"files": files})


@require_safe
@project_page(Role.VIEWER)
def summary(request: Request, project: Project, upload_id: int) -> HttpResponse:
    statement = statement_in(request, upload_id)
    upload, context = statement.upload, _tables(request, statement) if statement.stored else {}
    context |= {"statement": statement, "upload": upload}
    if statement.stored:
        context["precision"] = list(map(precision_in_words, statement.precision))
        context["differing"] = differing_rows(statement.ledger)
        context["unchosen"] = [
            (name, attribute_title(statement.ledger, name), figure)
            for name, figure in statement.unchosen.items()
        ]
    if not statement.sign_off:
        context["signing"] = last_signing(project, upload)
        totals = totals_by_state(project)
        context["collisions"] = totals[Case.State.COLLISION].rows
        context["to_review"] = totals[Case.State.REVIEW].rows + totals[Case.State.PENDING].rows
        if request.role >= Role.MANAGER and not project.archived:
            context |= _links(statement)
    return render(request, "papers/summary.html", context)


def _levels(request: Request, statement: Statement) -> tuple[range, int]:
    """Those above the deepest codes, and the one that is asked for."""
    levels = range(1, levels_in(statement.ledger))
    return levels, next((each for each in levels if str(each) == request.GET.get("level")), 0)


def _tables(request: Request, statement: Statement) -> dict[str, Any]:
    levels, level = _levels(request, statement)
    tables = [(each, each[:FIGURES_SHOWN]) for each in breakdowns(statement.ledger, level).values()]
    return {"tables": [pair for pair in tables if pair[1]], "levels": levels, "level": level}


def _links(statement: Statement) -> dict[str, Any]:
    project, columns = statement.project, linkable_columns(statement.upload)
    linked = dict(project.attribute_links.filter(column__in=columns).values_list("attribute", "column"))
    return {
        "columns": columns,
        "attributes": [(name, linked.get(name, "")) for name in project.tree().attribute_names],
        "likely": likely_links(project, statement.upload),
    }


@require_safe
@project_page(Role.VIEWER)
def table(request: Request, project: Project, upload_id: int) -> HttpResponse:
    statement = statement_in(request, upload_id)
    if statement.stored is None:
        return redirect("summary", project.pk, upload_id)
    levels, level = _levels(request, statement)
    found: Any = breakdowns(statement.ledger, level).get(request.GET.get("key", "codes"))
    if found is None:
        raise Http404
    page = Paginator(found, FIGURES_A_PAGE).get_page(request.GET.get("page"))
    context = {"statement": statement, "upload": statement.upload, "table": found, "page": page}
    return render(request, "papers/whole_table.html", context | {"levels": levels, "level": level})


@require_POST
@project_page(Role.VIEWER)
def workbook(request: Request, project: Project, upload_id: int) -> HttpResponse:
    export = request_summary(project, file_of_names(project, upload_id), by=request.user)
    return redirect("export", project.pk, export.pk)


@require_POST
@project_page(Role.VIEWER)
def reasons(request: Request, project: Project, upload_id: int) -> HttpResponse:
    export = request_reasons(project, file_of_names(project, upload_id), by=request.user)
    return redirect("export", project.pk, export.pk)
