"""The rows behind a figure."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from annotation.papers.differences import causes_under
from annotation.papers.headings import WAYS, attribute_title, described, is_heading, title_of
from annotation.papers.rows import RowsUnder
from annotation.papers.summary import figure_of
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page
from annotation.web.papers.lookup import statement_in

ROWS_A_PAGE = 100


@require_safe
@project_page(Role.VIEWER)
def rows(request: Request, project: Project, upload_id: int) -> HttpResponse:
    statement = statement_in(request, upload_id)
    if statement.stored is None:
        return redirect("summary", project.pk, upload_id)
    ledger, where = statement.ledger, {name: request.GET[name] for name in request.GET if is_heading(name)}
    found: Any = RowsUnder(ledger, statement.upload, where)
    page = Paginator(found, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "statement": statement,
        "upload": statement.upload,
        "where": [(title_of(ledger, name), *described(ledger, name, value)) for name, value in where.items()],
        "figure": figure_of(ledger, where),
        "causes": causes_under(ledger, where),
        "page": page,
        "rows": [(row, WAYS[row.way]) for row in page],
        "attributes": [attribute_title(ledger, name) for name in ledger.about["links"]],
    }
    return render(request, "papers/rows.html", context)
