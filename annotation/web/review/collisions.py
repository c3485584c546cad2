"""The collisions desk. As on the review desk, every action answers with the list's next state."""

from typing import Any

from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_POST

from annotation.labels.decisions import StaleCase, rule
from annotation.labels.models import TwinGroup
from annotation.projects.models import Project, Role
from annotation.review import collisions
from annotation.review.blind import blind_report
from annotation.review.collisions import DISPUTED, LABELS, TWINS, Collision
from annotation.review.desk import said_already
from annotation.review.rulings import StaleGroup, revision_of, rule_on_twins
from annotation.web.guards import Request, project_page
from annotation.web.review.codes import posted_code, shown
from annotation.web.review.desk import NO_CODE
from annotation.web.review.last_action import last_done, undo_posted
from annotation.web.review.why import case_in
from annotation.web.validation import number_in, numbers_in
from classifier.messages import InputError, gettext_noop

TITLES = {
    LABELS: _("Different labels"),
    TWINS: _("Near-identical names"),
    DISPUTED: _("Disputed by the model"),
}


@require_GET
@project_page(Role.EXPERT)
def collisions_page(request: Request, project: Project) -> HttpResponse:
    return _show(request, project)


@require_GET
@project_page(Role.EXPERT)
def agreement_page(request: Request, project: Project) -> HttpResponse:
    context = {"tabs": _tabs(project), "report": blind_report(project)}
    return render(request, "review/agreement.html", context)


@require_POST
@project_page(Role.ADJUDICATOR)
def rule_on_case(request: Request, project: Project, case_id: int) -> HttpResponse:
    values = request.POST.getlist("right") if "several" in request.POST else [request.POST.get("code", "")]
    if not values:
        raise InputError(gettext_noop("Tick the codes that are right first."))
    codes = [posted_code(project, value) for value in values if value != NO_CODE]
    revision = number_in(request.POST.get("revision", ""))
    case = case_in(project, case_id)
    try:
        rule(case, codes, by=request.user, seen_revision=revision)
    except StaleCase:
        if case.conflict or not said_already(case, codes, by=request.user):
            return _show(request, project, stale=case)
    return _show(request, project)


@require_POST
@project_page(Role.ADJUDICATOR)
def rule_on_group(request: Request, project: Project, group_id: int) -> HttpResponse:
    code = None if "several" in request.POST else posted_code(project, request.POST.get("code", ""))
    group = project.twin_groups.filter(pk=group_id).first()
    if group is None:
        return _show(request, project, settled_group=True)
    try:
        rule_on_twins(group, code, by=request.user, seen_revision=number_in(request.POST.get("revision", "")))
    except StaleGroup:
        return _show(request, project, stale_group=True)
    return _show(request, project)


@require_POST
@project_page(Role.EXPERT)
def undo(request: Request, project: Project) -> HttpResponse:
    undo_posted(request, project)
    return _show(request, project, undone=True)


def _show(request: Request, project: Project, **news: Any) -> HttpResponse:
    tabs = _tabs(project)
    kind = request.GET.get("kind", "")
    if kind not in TITLES:
        kind = next((name for name, _title, count in tabs if count), LABELS)
    place = numbers_in(request.GET.get("after", ""))
    after = (place[0], place[1]) if len(place) == 2 else None
    found = collisions.collisions_of(project, kind, after, collisions.PAGE + 1)
    page = found[: collisions.PAGE]
    prefetch_related_objects([collision.cases[0] for collision in page], "comments__author")
    context = {
        "tabs": tabs,
        "kind": kind,
        "query": f"kind={kind}" + (f"&after={after[0]},{after[1]}" if after else ""),
        "cards": [_card(project, collision) for collision in page],
        "after": after,
        "later": f"{page[-1].subject.affected},{page[-1].subject.pk}" if len(found) > len(page) else "",
        "may_rule": request.role >= Role.ADJUDICATOR and not project.archived,
        **last_done(request, project),
        **news,
    }
    return render(
        request, "review/collision_list.html" if request.htmx else "review/collisions.html", context
    )


def _tabs(project: Project) -> list[tuple[str, Any, int]]:
    return [(kind, TITLES[kind], count) for kind, count in collisions.counts(project).items()]


def _card(project: Project, collision: Collision) -> dict[str, Any]:
    codes = [shown(project, side.code_id) for side in collision.sides]
    shared, own = collisions.parting([[*code.above, code.node] for code in codes if code])
    subject = collision.subject
    return {
        "subject": subject,
        "cases": collision.cases,
        "apart": [(rows, shown(project, rows.code_id)) for rows in collision.apart],
        "revision": revision_of(subject) if isinstance(subject, TwinGroup) else subject.revision,
        "fork": shared[-1] if shared and len(own) > 1 else None,
        "from_root": len(own) > 1 and not shared and any(len(path) > 1 for path in own.values()),
        "sides": [
            {"side": side, "code": code, "way": own[code.node.code][:-1] if code else []}
            for side, code in zip(collision.sides, codes, strict=True)
        ],
    }
