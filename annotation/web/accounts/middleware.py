from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode
from zoneinfo import available_timezones

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone, translation
from django_htmx.http import HttpResponseClientRedirect

View = Callable[[HttpRequest], HttpResponse]
known_zones = cache(available_timezones)


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: Any, view_func: Any) -> Any:
        if not request.htmx:
            return super().handle_no_permission(request, view_func)
        # htmx would follow a plain redirect and put the sign-in form inside the page.
        back = urlencode({"next": request.htmx.current_url_abs_path or "/"})
        response = HttpResponseClientRedirect(f"{reverse('sign-in')}?{back}")
        response.status_code = 403
        return response


def chosen_language(get_response: View) -> View:
    """The language in a user's account wins over their browser's."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language
        return get_response(request)

    return middleware


def readers_zone(get_response: View) -> View:
    """Show times in the zone that static/js/keta.js has found the browser to be in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = request.COOKIES.get("zone")
        with timezone.override(zone if zone and zone in known_zones() else None):
            return get_response(request)

    return middleware
