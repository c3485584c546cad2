"""Spot checks among the desk's names."""

from typing import Any

from annotation.accounts.models import User
from annotation.audits.checks import cells_to_check
from annotation.audits.desk_checks import due_check, open_check
from annotation.labels.cases import case_with_text
from annotation.labels.models import Case
from annotation.labels.successors import current_code_ids
from annotation.projects.models import Project
from annotation.review import leases
from annotation.web.review.codes import shown
from annotation.web.review.options import FEW_CODES


def case_to_check(project: Project, user: User, *, idle: bool = False) -> Case | None:
    check = due_check(project, user, idle=idle)
    if check is None or leases.take(check.case, user) != user:
        return None
    return case_with_text(project, check.case_id)


def about_check(case: Case, user: User) -> dict[str, Any]:
    """What the desk shows in place of its suggestions, if the case is this user's spot check."""
    if (check := open_check(case, user)) is None:
        return {}
    current = current_code_ids(case.project)
    ids = (
        sorted(current) if len(current) <= FEW_CODES else [each for each in check.options if each in current]
    )
    return {
        "check": check,
        "options": [shown(case.project, each) for each in ids],
        "cells": cells_to_check(check),
    }
