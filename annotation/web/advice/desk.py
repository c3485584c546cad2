"""The desk's key that asks the adviser about the name at hand."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from annotation.advice.one_name import ask_about
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page
from annotation.web.review.why import case_in


@require_POST
@project_page(Role.EXPERT)
def ask(request: Request, project: Project, case_id: int) -> HttpResponse:
    """It answers only its own line of the desk, so the other keys work meanwhile."""
    case = case_in(project, case_id)
    context = {"case": case, "advice": ask_about(case), "query": request.GET.urlencode(), "fresh": True}
    return render(request, "advice/desk.html", context)
