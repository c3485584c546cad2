"""A use case's refusal, shown on the page that the user came from."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme

from annotation.messages import translated
from classifier.messages import InputError


class InputErrorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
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
