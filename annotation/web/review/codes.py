"""Codes as these pages show them, and the search for one."""

from dataclasses import dataclass, field
from itertools import pairwise

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from annotation.advisers.store import described_query
from annotation.projects.models import Project, Role
from annotation.review.code_search import Reason, find_codes
from annotation.rubricators.models import Code
from annotation.web.guards import Request, project_page
from annotation.web.validation import number_in, tidy
from classifier.hierarchy import Node
from classifier.messages import InputError, gettext_noop


@dataclass
class Shown:
    id: int
    node: Node
    above: list[Node]
    """Its ancestors, from the root down."""
    attributes: dict[str, str]
    parent: dict[str, object] | None
    """Its `id` and `code`, unless it is retired."""
    probability: float | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def groups(self) -> list[Node]:
        """The ancestors that say something new, nearest first."""
        upward = [self.node, *reversed(self.above)]
        return [node for below, node in pairwise(upward) if node.title != below.title or not node.title]

    @property
    def path(self) -> str:
        return " ‹ ".join(node.title or node.code for node in self.groups)

    @property
    def noted(self) -> Node | None:
        """The code itself or the nearest group above it that has notes, since they apply to all below."""
        return next((node for node in [self.node, *reversed(self.above)] if node.notes), None)


def shown(project: Project, code_id: int | None, probability: float | None = None) -> Shown | None:
    tree = project.tree() if project.rubricator else None
    if tree is None or code_id is None or code_id not in tree.code_of:
        return None
    *above, node = tree.hierarchy.lineage(tree.code_of[code_id])
    parent = (
        {"id": tree.id_of[above[-1].code], "code": above[-1].code}
        if above and not above[-1].retired
        else None
    )
    return Shown(code_id, node, above, tree.attributes(node.code), parent, probability)


def posted_code(project: Project, value: str) -> Code:
    code = Code.objects.filter(pk=number_in(value), rubricator=project.rubricator).first()
    if code is None:
        raise InputError(gettext_noop("That code is not in the project's rubricator. Reload the page."))
    return code


@require_GET
@project_page(Role.VIEWER)
def search(request: Request, project: Project) -> HttpResponse:
    query = tidy(request.GET.get("q", ""))
    sought, phrases = described_query(project, number_in(request.GET.get("described", "0")), query)
    found = [
        (shown(project, each.code_id), each) for each in find_codes(project, sought, descriptions=phrases)
    ]
    guessed = bool(found) and all(each.reason in (Reason.TYPO, Reason.MODEL) for _, each in found)
    return render(request, "review/found.html", {"found": found, "query": query, "guessed": guessed})
