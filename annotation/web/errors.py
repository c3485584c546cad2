"""Refusals that lead back to a page."""

from collections.abc import Callable
from pathlib import PurePosixPath

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.http import url_has_allowed_host_and_scheme

from annotation.messages import translated
from classifier.messages import InputError

View = Callable[[HttpRequest], HttpResponse]


def back_to_a_page(get_response: View) -> View:
    """An address that only takes a form leads to the nearest page above it.

    A browser comes to one after signing in, after a refusal, or from its history.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method != "GET" or not isinstance(response, HttpResponseNotAllowed):
            return response
        above = (f"{parent}/" for parent in PurePosixPath(request.path).parents)
        return redirect(next(filter(is_valid_path, above), "/"))

    return middleware


class InputErrorMiddleware:
    """A use case's refusal is shown on the page that the user came from."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, InputError):
            return None
        text = translated(error.message)
        if request.headers.get("HX-Request"):
            # static/js/keta.js shows it as a notice and leaves the page as it is.
            return HttpResponse(text, status=422, content_type="text/plain; charset=utf-8")
        previous = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(previous, request.get_host()):
            messages.error(request, text)
            return redirect(previous)
        return render(request, "refusal.html", {"cause": text}, status=422)
