"""Looking through rubricators: the list, the tree, the search and one code."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Prefetch
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe

from annotation.exports.downloads import rubricator_file
from annotation.jobs.models import Job
from annotation.labels.code_examples import examples_of
from annotation.projects.access import visible_projects
from annotation.projects.models import Project, Role
from annotation.projects.rubricator_access import is_archived, may_edit, visible_rubricators
from annotation.rubricators.models import Edit, Rubricator
from annotation.rubricators.search import match_codes
from annotation.rubricators.trees import Tree, tree_of
from annotation.web.guards import Request, project_page
from annotation.web.rubricators.guards import rubricator_page
from classifier.hierarchy import Node

CODES_AT_ONCE = 200


@dataclass
class Branch:
    """The codes right under one parent, as many as are shown at once."""

    parent: str
    rows: list[dict[str, Any]]
    next_start: int | None


def branch_of(tree: Tree, parent: str | None, start: int = 0, opened: tuple[str, ...] = ()) -> Branch:
    children, end = tree.children(parent), start + CODES_AT_ONCE
    rows = [
        {
            "node": node,
            "id": tree.id_of[node.code],
            "has_children": bool(tree.children(node.code)),
            "branch": branch_of(tree, node.code, 0, opened) if node.code in opened else None,
        }
        for node in children[start:end]
    ]
    return Branch(parent or "", rows, end if end < len(children) else None)


@require_safe
def rubricators(request: Request) -> HttpResponse:
    projects = Prefetch("projects", visible_projects(request.user), "visible_projects")
    listed = visible_rubricators(request.user).annotate(size=Count("codes")).prefetch_related(projects)
    return render(request, "rubricators/list.html", {"rubricators": listed.order_by("name", "id")})


@require_safe
@rubricator_page
def rubricator(request: Request, rubricator: Rubricator) -> HttpResponse:
    return browser(request, rubricator, list(visible_projects(request.user).filter(rubricator=rubricator)))


@require_safe
@project_page(Role.VIEWER)
def project_rubricator(request: Request, project: Project) -> HttpResponse:
    if project.rubricator is None:
        return render(request, "rubricators/none.html")
    last = Job.objects.filter(project_id=project.pk, kind__in=["edition", "follow-edits"]).last()
    setback = last if last and not last.is_active else None
    return browser(request, project.rubricator, [project], setback)


def browser(
    request: Request, rubricator: Rubricator, projects: list[Project], setback: Job | None = None
) -> HttpResponse:
    tree, code = tree_of(rubricator), request.GET.get("code", "")
    lineage = tree.hierarchy.lineage(code) if code in tree.hierarchy else []
    context = {
        "rubricator": rubricator,
        "setback": setback,
        "size": len(tree.hierarchy),
        "editable": may_edit(rubricator, request.user) and not is_archived(rubricator),
        "project_count": rubricator.projects.count(),
        "branch": branch_of(tree, None, opened=tuple(node.code for node in lineage)),
    }
    if lineage:
        context |= code_details(tree, lineage, projects)
    return render(request, "rubricators/browser.html", context)


def code_details(tree: Tree, lineage: list[Node], projects: list[Project]) -> dict[str, Any]:
    node = lineage[-1]
    code_id, in_force = tree.id_of[node.code], tree.attributes(node.code)
    return {
        "chosen": node,
        "code_id": code_id,
        "ancestors": lineage[:-1],
        "has_children": bool(tree.children(node.code)),
        "heir": tree.heirs.get(node.code),
        "attributes": [
            {"name": name, "own": node.attributes.get(name, ""), "value": in_force.get(name, "")}
            for name in tree.attribute_names
        ],
        "examples": examples_of(code_id, projects),
        "edits": Edit.objects.filter(code=code_id).select_related("author", "code").order_by("-id")[:20],
    }


@require_safe
@rubricator_page
def branch(request: Request, rubricator: Rubricator) -> HttpResponse:
    start = request.GET.get("start", "0")
    if not (start.isdecimal() and len(start) < 10):
        raise Http404
    context = {
        "rubricator": rubricator,
        "branch": branch_of(tree_of(rubricator), request.GET.get("parent") or None, int(start)),
        "picking": "pick" in request.GET,
    }
    return render(request, "rubricators/branch.html", context)


@require_safe
@rubricator_page
def search(request: Request, rubricator: Rubricator) -> HttpResponse:
    """Matches for the search box or, with `field`, options for that code field's list."""
    field = request.GET.get("field")
    query = request.GET.get(field or "q", "").strip()
    found = match_codes(rubricator, query, 30, retired=not field)
    template = "rubricators/options.html" if field else "rubricators/matches.html"
    return render(request, template, {"found": found, "query": query})


@require_safe
@rubricator_page
def history(request: Request, rubricator: Rubricator) -> HttpResponse:
    edits = Edit.objects.filter(code__rubricator=rubricator).select_related("author", "code").order_by("-id")
    page = Paginator(edits, 50).get_page(request.GET.get("page"))
    return render(request, "rubricators/history.html", {"rubricator": rubricator, "edits": page})


@require_safe
@rubricator_page
def download(request: Request, rubricator: Rubricator) -> HttpResponseBase:
    return rubricator_file(rubricator, "xlsx")
