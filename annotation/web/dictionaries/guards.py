"""Who may open a dictionary's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponseBase

from annotation.projects.dictionary_access import open_dictionary
from annotation.web.guards import Request, View


def dictionary_page(*, changing: bool = False) -> Callable[[View], View]:
    """Turn the address's `dictionary_id` into the view's `dictionary`, for those with the right."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: Request, dictionary_id: int, **kwargs: Any) -> HttpResponseBase:
            return view(request, open_dictionary(request.user, dictionary_id, changing=changing), **kwargs)

        return guarded

    return decorate
