"""What the page frame shows: the sections that this user can use in this project, and the current one."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from annotation.labels.models import HAS_ROWS, LABELLED
from annotation.projects.models import Project, Role


class Section(NamedTuple):
    route: str
    title: Any
    icon: str
    role: Role = Role.VIEWER
    """The least role that has work to do there. The page's own guard says who may open it."""
    when: Callable[[Project], bool] = lambda project: True


def has_rubricator(project: Project) -> bool:
    return project.rubricator_id is not None


def has_names(project: Project) -> bool:
    return project.cases.filter(HAS_ROWS).exists()


def is_being_coded(project: Project) -> bool:
    return not project.archived and has_rubricator(project) and project.cases.exists()


def has_labels(project: Project) -> bool:
    return project.cases.filter(LABELLED).exists()


def may_collide(project: Project) -> bool:
    return not project.archived and has_labels(project)


GROUPS: list[tuple[Any, list[Section]]] = [
    (
        "",
        [
            Section("project", _("Overview"), "home"),
            Section("uploads", _("Files"), "file"),
            Section("desk", _("Review"), "check", Role.EXPERT, is_being_coded),
            Section("collisions", _("Collisions"), "split", Role.ADJUDICATOR, may_collide),
            Section("results", _("Results"), "table", when=has_names),
        ],
    ),
    (
        _("Knowledge"),
        [
            Section("project-rubricator", _("Rubricator"), "tree"),
            Section("rules", _("Rules"), "rule", Role.EXPERT, has_rubricator),
            Section("context", _("Context"), "table", Role.MANAGER, has_names),
            Section("project-words", _("Words"), "book", Role.EXPERT, is_being_coded),
            Section("advice", _("Adviser"), "speech", Role.MANAGER, is_being_coded),
        ],
    ),
    (
        pgettext_lazy("sidebar", "Quality"),
        [
            Section("audits", _("Spot checks"), "shield", Role.EXPERT, has_names),
            Section("papers", _("Papers"), "file", Role.ADJUDICATOR, has_names),
            Section("models", _("Models"), "layers", Role.ADJUDICATOR, has_rubricator),
            Section("experiments", _("Experiments"), "flask", Role.ADJUDICATOR, has_labels),
        ],
    ),
    (
        _("Project"),
        [
            Section("project-tools", _("Other tools"), "plus", Role.MANAGER, has_rubricator),
            Section("members", _("Team"), "people", Role.MANAGER),
            Section("project-settings", _("Settings"), "sliders", Role.MANAGER),
        ],
    ),
]


class SidebarLink(NamedTuple):
    address: str
    section: Section
    current: bool


def navigation(request: HttpRequest) -> dict[str, Any]:
    project = getattr(request, "project", None)
    if project is None:
        return {}
    role: Role = request.role  # type: ignore[attr-defined]
    may = {level.name.lower(): role >= level for level in Role}
    # A template calls it when it needs it, which a part of a page never does.
    return {"project": project, "sidebar": cache(lambda: sidebar(project, role, request.path)), "may": may}


def sidebar(project: Project, role: Role, path: str) -> list[tuple[Any, list[SidebarLink]]]:
    """The groups that have links. The open page is always listed, however the user came to it."""
    address_of = {each.route: reverse(each.route, args=[project.pk]) for _, group in GROUPS for each in group}
    opened = max(filter(path.startswith, address_of.values()), key=len, default="")
    holds = cache(lambda when: when(project))
    groups = []
    for title, sections in GROUPS:
        links = [
            SidebarLink(address_of[each.route], each, address_of[each.route] == opened) for each in sections
        ]
        links = [
            link for link in links if link.current or (role >= link.section.role and holds(link.section.when))
        ]
        if links:
            groups.append((title, links))
    return groups
