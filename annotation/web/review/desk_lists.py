"""Review by code on the desk, and the order of its queue."""

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from annotation.projects.models import Project, Role
from annotation.review import code_lists, leases
from annotation.web.guards import Request, project_page
from annotation.web.review.codes import posted_code
from annotation.web.review.desk import desk_filters, show_desk
from annotation.web.review.preferences import preferences_of, save_preferences
from annotation.web.review.why import case_in
from annotation.web.validation import number_in, numbers_in, out_of_date


@require_POST
@project_page(Role.EXPERT)
def open_list(request: Request, project: Project, case_id: int) -> HttpResponse:
    case, code = case_in(project, case_id), posted_code(project, request.POST.get("code", ""))
    listed = code_lists.list_for(project, code, request.user, desk_filters(request, project).selection())
    return show_desk(request, project, case, listed=listed, asked_for_list=True)


@require_POST
@project_page(Role.EXPERT)
def confirm_list(request: Request, project: Project) -> HttpResponse:
    code, ticked = posted_code(project, request.POST.get("code", "")), request.POST.getlist("ticked")
    outcome = code_lists.confirm(
        project, code, _shown(request), list(map(number_in, ticked)), by=request.user
    )
    leases.release(numbers_in(request.POST.get("lead", "")), request.user)
    return show_desk(request, project, left_out=outcome.left_out)


@require_POST
@project_page(Role.EXPERT)
def leave_list(request: Request, project: Project) -> HttpResponse:
    """A list that came by itself would only come again, so leaving it turns them off."""
    leases.release(_shown(request), request.user)
    if turned_off := "asked" not in request.POST:
        save_preferences(request, preferences_of(request).order, lists=False)
    lead = case_in(project, number_in(request.POST.get("lead", "")))
    return show_desk(request, project, lead, lists_off=turned_off)


@require_POST
@project_page(Role.EXPERT)
def change_order(request: Request, project: Project) -> HttpResponse:
    save_preferences(request, request.POST.get("order", ""), lists="lists" in request.POST)
    return show_desk(request, project)


def _shown(request: Request) -> dict[int, int]:
    """Each listed case's revision."""
    pairs = [numbers_in(value) for value in request.POST.getlist("shown")]
    if any(len(pair) != 2 for pair in pairs):
        raise out_of_date()
    return {pair[0]: pair[1] for pair in pairs}
