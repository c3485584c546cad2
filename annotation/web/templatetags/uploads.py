"""What the pages about files need from a template."""

from typing import Any

from django import template
from django.db.models import QuerySet

from annotation.accounts.models import User
from annotation.messages import render_message
from annotation.projects.models import Project
from annotation.projects.rubricator_access import visible_rubricators
from annotation.rubricators.models import Rubricator

register = template.Library()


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
