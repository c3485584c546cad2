"""What the pages about files need from a template."""

from typing import Any

from django import template
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.messages import render_message
from annotation.projects.models import Project
from annotation.projects.rubricator_access import visible_rubricators
from annotation.rubricators.models import Rubricator

register = template.Library()

SCRIPTS = {
    "utf-8": _("Unicode"),
    "utf-16": _("Unicode"),
    "cp1250": _("Central European"),
    "cp1251": _("Cyrillic"),
    "cp1252": _("Western European"),
    "cp1253": _("Greek script"),
    "cp1254": _("Turkish script"),
    "cp1256": _("Arabic script"),
    "cp1257": _("Baltic"),
    "cp866": _("Cyrillic"),
    "koi8-r": _("Cyrillic"),
    "gb18030": _("Chinese script"),
    "mac-roman": _("Western European"),
}


@register.simple_tag
def other_rubricators(user: User, project: Project) -> QuerySet[Rubricator]:
    return visible_rubricators(user).exclude(projects=project).order_by("name", "id")


@register.filter
def said(message: dict[str, Any]) -> str:
    """A stored message in the reader's language."""
    return render_message(message)


@register.filter
def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


@register.filter
def encoding_title(encoding: str) -> str:
    return f"{SCRIPTS[encoding]} ({encoding})" if encoding in SCRIPTS else encoding
