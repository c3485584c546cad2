"""The decorator that says who may open a rubricator's pages."""

from functools import wraps
from typing import Any

from django.http import HttpResponseBase

from annotation.projects.rubricator_access import open_rubricator
from annotation.web.guards import Request, View


def rubricator_page(view: View) -> View:
    """Turn the address's `rubricator_id` into the view's `rubricator`. A POST needs the right to edit it."""

    @wraps(view)
    def guarded(request: Request, rubricator_id: int, **kwargs: Any) -> HttpResponseBase:
        rubricator = open_rubricator(request.user, rubricator_id, changing=request.method == "POST")
        return view(request, rubricator, **kwargs)

    return guarded
