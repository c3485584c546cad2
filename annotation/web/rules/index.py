"""The list of a project's rules, and each rule's page."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from annotation.jobs.models import Job
from annotation.projects.models import Project, Role
from annotation.rules.drafts import preview_rule
from annotation.rules.edits import listed, rules_of
from annotation.rules.proposals import proposals_for
from annotation.rules.publication import apply_rules
from annotation.rules.reach import reach_of
from annotation.web.guards import Request, project_page
from annotation.web.rules.forms import as_query
from classifier.rules.rule import Rule

ON_A_PAGE = 100
DELETED_SHOWN = 20


@require_safe
@project_page(Role.VIEWER)
def rules(request: Request, project: Project) -> HttpResponse:
    job = job_of(project)
    # Somebody who came from the desk goes back once the rule has taken its names out of the queue.
    if "desk" in request.GET and not job:
        return redirect(f"{reverse('desk', args=[project.pk])}?{request.GET['desk']}")
    context = {"job": job, "deleted": rules_of(project, deleted=True)[-DELETED_SHOWN:]}
    return render(request, "rules/list.html", context | table_of(request, project, counted=False))


@require_safe
@project_page(Role.VIEWER)
def hits(request: Request, project: Project) -> HttpResponse:
    """The table again, with what takes a pass over all rows to count."""
    return render(request, "rules/table.html", table_of(request, project, counted=True))


@require_safe
@project_page(Role.EXPERT)
def proposals(request: Request, project: Project) -> HttpResponse:
    found = [(proposal, as_query(proposal.rule)) for proposal in proposals_for(project)]
    return render(request, "rules/proposals.html", {"proposals": found})


@require_safe
@project_page(Role.VIEWER)
def rule(request: Request, project: Project, rule_id: int) -> HttpResponse:
    stored = get_object_or_404(project.rules, pk=rule_id)
    changes = stored.changes.select_related("author").order_by("-pk")
    ids = [each.stored.pk for each in rules_of(project)]
    context = {
        "stored": stored,
        "rule": listed(project, [stored])[0].rule,
        "place": ids.index(stored.pk) + 1 if stored.pk in ids else None,
        "count": len(ids),
        "changes": [(change, Rule.restored(change.state)) for change in changes],
        "job": job_of(project),
    }
    return render(request, "rules/rule.html", context)


@require_safe
@project_page(Role.VIEWER)
def reach(request: Request, project: Project, rule_id: int) -> HttpResponse:
    stored = get_object_or_404(project.rules, pk=rule_id)
    rule = listed(project, [stored])[0].rule
    context = {"reach": preview_rule(project, rule, stored), "rule": rule, "saved": True}
    return render(request, "rules/reach.html", context)


def job_of(project: Project) -> Job | None:
    return Job.objects.active().of(apply_rules).filter(project_id=project.pk).first()


def table_of(request: Request, project: Project, *, counted: bool) -> dict[str, Any]:
    present = rules_of(project)
    page = Paginator(range(len(present)), ON_A_PAGE).get_page(request.GET.get("page"))
    reaches = reach_of(project, [each.rule for each in present], list(page)) if counted else {}
    lines = [(place + 1, *present[place], reaches.get(place)) for place in page]
    return {"page": page, "lines": lines, "counted": counted}
