"""Every failure has one form: {"error": {"code": ..., "message": ..., "fields": ...}}."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from annotation.imports.files.uploads import AlreadyUploaded
from annotation.imports.rows.effects import AddOrUpdate
from annotation.labels.decisions import StaleCase
from annotation.messages import translated
from annotation.review.bulk import WouldOverwrite
from annotation.review.rulings import StaleGroup
from classifier.messages import InputError
from workbooks.limits import OverLimit

CONFLICTS = {
    StaleCase: "stale",
    StaleGroup: "stale",
    WouldOverwrite: "would_overwrite",
    AlreadyUploaded: "already_uploaded",
    AddOrUpdate: "add_or_update",
}


class TooLarge(exceptions.APIException):
    status_code = 413
    default_code = "too_large"


def error_response(error: Exception, context: Any) -> Response | None:
    """None lets an unexpected error go on to be logged; `handler500` answers it in the same form."""
    known = _as_api_error(error)
    response = exception_handler(known, context)
    if response is None or not isinstance(known, exceptions.APIException):
        return None
    if isinstance(known, exceptions.ValidationError):
        shown: dict[str, Any] = {
            "code": "invalid",
            "message": _first_cause(known.detail),
            "fields": known.detail,
        }
    else:
        shown = {"code": known.get_codes(), "message": known.detail}
    response.data = {"error": shown}
    return response


@csrf_exempt
@login_not_required
def no_such_route(request: HttpRequest, rest: str) -> JsonResponse:
    message = gettext("The API has no such address. Addresses end with a slash; see /api/docs/.")
    return JsonResponse({"error": {"code": "not_found", "message": message}}, status=404)


def _as_api_error(error: Exception) -> Exception:
    if isinstance(error, OverLimit):
        return TooLarge(translated(error.message))
    if isinstance(error, InputError):
        message = translated(error.message)
        refusal = exceptions.APIException(message, CONFLICTS.get(type(error), "refused"))
        refusal.status_code = 409 if type(error) in CONFLICTS else 422
        return refusal
    if isinstance(error, Http404):
        return exceptions.NotFound()
    if isinstance(error, PermissionDenied):
        return exceptions.PermissionDenied()
    if isinstance(error, SuspiciousOperation):
        return TooLarge(gettext("The request is too large. Send the data as a file."))
    return error


def _first_cause(detail: Any) -> str:
    if isinstance(detail, dict):
        name, inner = next(iter(detail.items()))
        return _first_cause(inner) if name == "non_field_errors" else f"{name}: {_first_cause(inner)}"
    return _first_cause(next(filter(None, detail))) if isinstance(detail, list) else str(detail)
