"""The review desk. Every action answers with the desk's next state, so a decision takes one request."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation.accounts.models import User
from annotation.advisers.store import advice_for, adviser_of
from annotation.audits.checks import note_answer
from annotation.audits.desk_checks import drop_check, open_check
from annotation.labels.decisions import StaleCase
from annotation.labels.models import OPEN, Case, Label
from annotation.labels.undo import first_label
from annotation.labels.verdict import verdicts_for
from annotation.projects.models import Project, Role
from annotation.review import bulk, desk, leases, queue
from annotation.review.blind import needs_blind_answer
from annotation.review.code_lists import CodeList, quicker_list
from annotation.review.desk_fields import chosen_fields, column_values
from annotation.review.history import histories
from annotation.review.rows_apart import rows_apart
from annotation.review.selection import Selection
from annotation.review.similar import similar_to
from annotation.storage.turns import end_turn
from annotation.training.progress import progress_of
from annotation.web.audits.desk import about_check, case_to_check
from annotation.web.guards import Request, project_page
from annotation.web.review.codes import posted_code, shown
from annotation.web.review.filters import FilterForm
from annotation.web.review.groups import take_group
from annotation.web.review.last_action import last_done, undo_posted
from annotation.web.review.options import has_no_idea, highlighted_among, options_for, with_last
from annotation.web.review.preferences import Preferences, preferences_of
from annotation.web.review.results import ticked_cases
from annotation.web.review.shortcuts import better_mapping
from annotation.web.review.why import LONG_TEXT, case_in, rows_with_codes
from annotation.web.validation import number_in, numbers_in

State = Case.State
NO_CODE = "none"
ROWS_SAMPLED = 20


@require_GET
@project_page(Role.EXPERT)
def desk_page(request: Request, project: Project) -> HttpResponse:
    asked = request.GET.get("case")
    return show_desk(request, project, case_in(project, number_in(asked)) if asked else None)


@require_POST
@project_page(Role.EXPERT)
def answer(request: Request, project: Project, case_id: int) -> HttpResponse:
    case = case_in(project, case_id)
    value, item_ids = request.POST.get("code", ""), _chosen_rows(request)
    code = None if value == NO_CODE else posted_code(project, value)
    predicted_id, was_closed = case.code_id, case.state not in OPEN
    revision = number_in(request.POST.get("revision", ""))
    keep_apart = "all_rows" not in request.POST
    try:
        check = open_check(case, request.user)
        action = desk.answer(
            case, code, by=request.user, seen_revision=revision, item_ids=item_ids, keep_apart=keep_apart
        )
        if check:
            note_answer(check, action, code)
    except StaleCase:
        if not desk.said_already(case, [code] if code else [], by=request.user, item_ids=item_ids):
            return show_desk(request, project, case_in(project, case_id), stale=True, chosen=item_ids)
    if case.groups:
        has_more = bool(item_ids) and case.state in (State.REVIEW, State.PENDING, State.COLLISION)
    else:
        has_more = 0 < len(item_ids) < case.rows and (was_closed or case.state in OPEN)
    if has_more:
        # The next answer is meant for the name's other rows.
        return show_desk(request, project, case_in(project, case_id))
    settled = code and case.state == State.DECIDED and not case.groups
    # Sought only as the page is made, after the next case has been taken.
    similar = SimpleLazyObject(lambda: similar_to(case, request.user, predicted_id) if settled else [])
    return show_desk(request, project, similar=similar)


@require_POST
@project_page(Role.EXPERT)
def answer_group(request: Request, project: Project) -> HttpResponse:
    code = posted_code(project, request.POST.get("code", ""))
    outcome = bulk.apply_to_ticked(project, ticked_cases(request), code, by=request.user, overwrite=False)
    in_view = Case.objects.filter(pk__in=numbers_in(request.POST.get("current", "")), state__in=OPEN).first()
    stay = case_in(project, in_view.pk) if in_view else None
    return show_desk(
        request, project, stay, left_out=outcome.left_out, chosen=_chosen_rows(request) if stay else None
    )


@require_POST
@project_page(Role.EXPERT)
def skip(request: Request, project: Project, case_id: int) -> HttpResponse:
    case = case_in(project, case_id)
    drop_check(case)
    if case.state in (State.DECIDED, State.NO_CODE):
        leases.release([case.pk], request.user)
    else:
        queue.skip(case, by=request.user)
    return show_desk(request, project)


@require_POST
@project_page(Role.EXPERT)
def bring_back(request: Request, project: Project) -> HttpResponse:
    """One skipped case, or all of them."""
    asked = request.POST.get("case")
    case = case_in(project, number_in(asked)) if asked else None
    queue.bring_back_skipped(project, by=request.user, only=case)
    return show_desk(request, project, case)


@require_POST
@project_page(Role.EXPERT)
def undo(request: Request, project: Project) -> HttpResponse:
    action = undo_posted(request, project)
    label = first_label(action) if action.texts == 1 and not action.refusals.exists() else None
    return show_desk(request, project, case_in(project, label.case_id) if label else None, undone=True)


@require_POST
@project_page(Role.EXPERT)
def comment(request: Request, project: Project, case_id: int) -> HttpResponse:
    case = case_in(project, case_id)
    desk.add_comment(case, request.POST.get("text", ""), by=request.user)
    # The form keeps the revision that was read, or a comment would hide an answer that came meanwhile.
    stale = request.POST.get("revision") != str(case.revision)
    return show_desk(request, project, case, stale=stale, chosen=_chosen_rows(request))


@require_POST
@project_page(Role.EXPERT)
def hold(request: Request, project: Project, case_id: int) -> HttpResponse:
    leases.take(get_object_or_404(project.cases, pk=case_id), request.user)
    return HttpResponse(status=204)


@require_GET
@project_page(Role.EXPERT)
def rows(request: Request, project: Project, case_id: int) -> HttpResponse:
    case = case_in(project, case_id)
    found = rows_with_codes(case, desk.rows_of(case, request.GET.get("q", "")))
    # What all the rows share cannot help to tell them apart.
    shared = set.intersection(*(set(row["item"].columns()) for row in found)) if len(found) > 1 else set()
    for row in found:
        row["values"] = [cell[1] for cell in row["item"].columns() if cell not in shared]
    return render(request, "review/row_choices.html", {"rows": found, "cut": len(found) == desk.ROWS_LISTED})


def _chosen_rows(request: Request) -> list[int]:
    return numbers_in(request.POST.get("items", ""))


def desk_filters(request: Request, project: Project) -> FilterForm:
    states = [
        ("", _("To review")),
        *((state.value, state.label) for state in (State.AUTO, State.PARTIAL, State.KNOWN, State.RULE)),
    ]
    if request.role >= Role.ADJUDICATOR:
        states.append((State.COLLISION.value, State.COLLISION.label))
    return FilterForm(request.GET, project, states)


def next_on_desk(
    project: Project, user: User, selection: Selection, preferences: Preferences
) -> tuple[Case | None, CodeList | None]:
    """A spot check that is due, or else the queue's next name, with the list that would be quicker."""
    unfiltered = selection == Selection()
    if unfiltered and (case := case_to_check(project, user)):
        return case, None
    if case := queue.next_case(project, user, selection, preferences.order):
        return case, quicker_list(case, user, selection) if preferences.offers_lists else None
    return case_to_check(project, user, idle=True) if unfiltered else None, None


def show_desk(
    request: Request, project: Project, case: Case | None = None, listed: CodeList | None = None, **news: Any
) -> HttpResponse:
    """The desk with this case or list on it or, with neither, the next in the queue."""
    filters, preferences = desk_filters(request, project), preferences_of(request)
    selection = filters.selection()
    holder = request.user
    if left_ids := numbers_in(request.POST.get("current", "")):
        leases.release(left_ids, request.user)
    if project.archived or project.rubricator is None:
        case = None
    elif case is None:
        case, listed = next_on_desk(project, request.user, selection, preferences)
    else:
        holder = leases.take(case, request.user)
    end_turn()
    last = last_done(request, project)
    if case and not listed and request.method == "POST" and last["last_label"]:
        desk.refresh_suggestions(case, last["last_label"].case)
    if case:
        news |= take_group(case, request.GET.get("group", ""), news.get("chosen"))
    context = {
        "filters": filters,
        "query": filters.query,
        "progress": progress_of(project),
        "waiting": queue.names_waiting(project, selection),
        "holder": None if holder == request.user else holder,
        "preferences": preferences,
        "orders": queue.Order.choices,
        "skipped": queue.last_skip(project, request.user, last["last"]),
        **last,
        **news,
    }
    if case is None:
        context["skips"] = queue.skipped_count(project, request.user)
    else:
        context |= _about_list(case, listed) if listed else _about(case, last["last_label"])
        context |= {} if listed else about_check(case, request.user)
        context["mapping"] = better_mapping(project, case.rows)
    return render(request, "review/desk_state.html" if request.htmx else "review/desk.html", context)


def _about_list(lead: Case, listed: CodeList) -> dict[str, Any]:
    return {
        "listed": listed,
        "lead": lead,
        "held": sorted({lead.pk, *(name.pk for name in listed.names)}),
        "code": shown(lead.project, listed.code_id),
        "desk_fields": chosen_fields(lead.project),
    }


def _about(case: Case, last_label: Label | None) -> dict[str, Any]:
    options, fields = options_for(case), chosen_fields(case.project)
    columns, other_columns = column_values(desk.rows_of(case, limit=ROWS_SAMPLED), fields)
    said = case.revision or case.comments.exists()
    events = histories(case.project, [case])[case.pk] if said else []
    # Of one file's labels, the commonest comes first.
    events.sort(key=lambda event: (event.time, event.votes), reverse=True)
    apart = rows_apart(verdicts_for(case.project, [case.pk]))[case.pk] if case.revision else []
    return {
        "case": case,
        "long_text": len(case.text.name) > LONG_TEXT,
        "held": [case.pk],
        "desk_fields": fields,
        "columns": columns,
        "other_columns": other_columns,
        "no_idea": has_no_idea(case),
        "highlighted": highlighted_among(options, case),
        "numbered": len(options),
        "options": with_last(options, case.project, last_label.code_id if last_label else None),
        "events": [event for event in events if event.stands or event.kind == "comment"],
        "rows_apart": sum(rows.rows for rows in apart),
        "adviser": (adviser := adviser_of(case.project)),
        "advice": advice_for(case, adviser),
        "blind": needs_blind_answer(case),
    }
