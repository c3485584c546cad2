"""The results table, and its bulk actions."""

import json
from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.jobs.models import Job
from annotation.labels.decisions import StaleCase
from annotation.labels.models import Case
from annotation.labels.totals import DIFFERS, SAME, comparison_with_given, totals_by_state
from annotation.messages import translated
from annotation.projects.models import Project, Role
from annotation.review import bulk, desk
from annotation.review.columns import common_values
from annotation.review.moments import Moment, moment_now
from annotation.review.pages import ORDERS, Place, page_of
from annotation.review.reports import request_report
from annotation.training.tasks import classify, train
from annotation.web.guards import Request, project_page
from annotation.web.review.codes import posted_code
from annotation.web.review.filters import FilterForm
from annotation.web.review.last_action import back_to_results, last_done
from annotation.web.review.options import options_for
from annotation.web.review.why import case_in
from annotation.web.validation import number_in, numbers_in, out_of_date
from classifier.messages import InputError

CHARACTERS = 200
SHOWN_JOBS = (bulk.apply_bulk_action, bulk.undo_bulk_action, classify, train)


@require_GET
@project_page(Role.VIEWER)
def results_page(request: Request, project: Project) -> HttpResponse:
    filters = _filters(request, project)
    sort = request.GET.get("sort", "")
    order = sort.lstrip("-") if sort.lstrip("-") in ORDERS else "rows"
    reverse = sort.startswith("-")
    after, before = (_place(request.GET.get(name), order) for name in ("after", "before"))
    moment = moment_now()
    try:
        page = page_of(project, filters.selection(), order, reverse=reverse, after=after, before=before)
    except InputError as error:
        if not request.htmx:
            raise
        # A filter is often half typed. The old table must not stay under it.
        return render(
            request, "review/table.html", {"filters": filters, "problem": translated(error.message)}
        )
    context = _table(request, project, filters, page.cases) | {
        "page": page,
        "moment": str(moment),
        "earlier": json.dumps(page.earlier) if page.earlier else "",
        "later": json.dumps(page.later) if page.later else "",
        "order": order,
        "reverse": reverse,
        "falling": ORDERS[order][1] != reverse,
    }
    if request.htmx:
        return render(request, "review/table.html", context)
    jobs = Job.objects.shown().active().of(*SHOWN_JOBS).filter(project_id=project.pk)
    # A retraining in the background would reload the page under the reader's hands.
    if not totals_by_state(project)[Case.State.PENDING].texts:
        jobs = jobs.of(bulk.apply_bulk_action, bulk.undo_bulk_action)
    context |= {"uploads": filters.uploads, "jobs": jobs}
    return render(request, "review/results.html", context)


@require_GET
@project_page(Role.VIEWER)
def column_values(request: Request, project: Project) -> HttpResponse:
    values = common_values(project, request.GET.get("column", ""))
    return render(request, "review/column_values.html", {"values": values})


@require_GET
@project_page(Role.EXPERT)
def offers(request: Request, project: Project, case_id: int) -> HttpResponse:
    """What the search shows for a name before anything is typed."""
    found = [(option, None) for option in options_for(case_in(project, case_id))]
    return render(request, "review/found.html", {"found": found})


@require_POST
@project_page(Role.EXPERT)
def edit(request: Request, project: Project, case_id: int) -> HttpResponse:
    """Answers with a table of that one name, so that the page keeps its place and its ticks."""
    case, code = case_in(project, case_id), posted_code(project, request.POST.get("code", ""))
    revision, stale = number_in(request.POST.get("revision", "")), None
    try:
        desk.answer(case, code, by=request.user, seen_revision=revision, keep_apart=True)
    except StaleCase as error:
        stale = None if desk.said_already(case, [code], by=request.user) else translated(error.message)
    context = _table(request, project, _filters(request, project), [case_in(project, case_id)])
    return render(request, "review/table.html", context | {"stale": stale})


@require_POST
@project_page(Role.EXPERT)
def apply_in_bulk(request: Request, project: Project) -> HttpResponse:
    code = None if "accept" in request.POST else posted_code(project, request.POST.get("code", ""))
    overwrite = {"yes": True, "no": False}.get(request.POST.get("overwrite", ""))
    try:
        if request.POST.get("everything"):
            selection, seen = _filters(request, project).selection(), _moment(request)
            outcome = bulk.apply_to_selection(
                project, selection, code, by=request.user, seen=seen, overwrite=overwrite
            )
        else:
            outcome = bulk.apply_to_ticked(
                project, ticked_cases(request), code, by=request.user, overwrite=overwrite
            )
    except bulk.WouldOverwrite as question:
        context = {"count": question.count, "code": code, "asked": request.POST.lists()}
        return render(request, "review/overwrite.html", context)
    if outcome.left_out:
        text = _(
            "Names left as they were: %(count)s. They have changed since the page was loaded, were decided "
            "already, wait for a second blind answer, or have no prediction to accept."
        )
        messages.warning(request, text % {"count": outcome.left_out})
    return back_to_results(request, project)


@require_POST
@project_page(Role.VIEWER)
def export_reasons(request: Request, project: Project) -> HttpResponse:
    ticked = [] if request.POST.get("everything") else list(ticked_cases(request))
    report = request_report(project, _filters(request, project).selection(), ticked, by=request.user)
    return redirect("why-report", project.pk, report.pk)


def ticked_cases(request: Request) -> dict[int, bulk.Seen]:
    """Each box's value is the case's id, its revision and perhaps its code's id."""
    ticks = [numbers_in(value) for value in request.POST.getlist("ticked")]
    if not all(len(tick) in (2, 3) for tick in ticks):
        raise out_of_date()
    return {case_id: bulk.Seen(*seen) for case_id, *seen in ticks}


def _table(request: Request, project: Project, filters: FilterForm, cases: list[Case]) -> dict[str, Any]:
    totals = totals_by_state(project)
    compared = comparison_with_given(project)
    # If not one name agrees, the files' codes are from another rubricator and there is nothing to compare.
    with_codes = compared[SAME].texts and compared[SAME].texts + compared[DIFFERS].texts
    return {
        "filters": filters,
        "lines": list(_lines(project, cases)),
        "editable": request.role >= Role.EXPERT and project.rubricator and not project.archived,
        "states": [
            (state.value, state.label, totals[state].texts) for state in Case.State if totals[state].texts
        ],
        "names": sum(each.texts for each in totals.values()),
        "has_money": any(each.amount for each in totals.values()),
        "has_given": compared[SAME].texts + compared[DIFFERS].texts,
        "with_codes": with_codes,
        "differing": compared[DIFFERS].texts,
        "share_same": compared[SAME].texts / with_codes if with_codes else None,
        **last_done(request, project),
    }


def _moment(request: Request) -> Moment | None:
    ids = numbers_in(request.POST.get("moment", ""))
    if ids and len(ids) != len(Moment._fields):
        raise out_of_date()
    return Moment._make(ids) if ids else None


def _filters(request: Request, project: Project) -> FilterForm:
    return FilterForm(request.GET, project, [("", ""), *Case.State.choices])


def _place(text: str | None, order: str) -> Place | None:
    if not text:
        return None
    try:
        value, case_id = json.loads(text)
        if order == "name":
            return str(value).replace("\0", ""), int(case_id)
        return (float if order in ("amount", "confidence") else int)(value), int(case_id)
    except (ValueError, TypeError, OverflowError):
        raise out_of_date() from None


def _lines(project: Project, cases: list[Case]) -> Iterator[dict[str, Any]]:
    """Much of a line is made ready here, where it costs a fraction of what it would in the template."""
    tree = project.tree() if project.rubricator else None
    states = {state.value: str(state.label) for state in Case.State}
    for case in cases:
        line = {
            "case": case,
            "id": str(case.pk),
            "tick": f"{case.pk},{case.revision},{case.code_id or 0}",
            "name": _cut(case.text.name),
            "state": states[case.state],
        }
        if tree and case.code_id in tree.code_of:
            node = tree.node(case.code_id)
            line |= {"node": node, "title": _cut(node.title)}
        yield line


def _cut(text: str) -> str:
    return text if len(text) <= CHARACTERS else text[: CHARACTERS - 1] + "…"
