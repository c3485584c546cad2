"""Reading a request whose form has no page of its own to show errors on."""

from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from classifier.messages import InputError, gettext_noop

LONGEST_ID = 18


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The form's values, or its first error as a refusal."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    label = form[name].label if name in form.fields else ""
    raise InputError("%(label)s: %(error)s" if label else "%(error)s", label=label, error=errors[0])


def ticked_ids(request: HttpRequest, name: str, *, required: bool = True) -> list[int]:
    ids = [
        int(value) for value in request.POST.getlist(name) if value.isdecimal() and len(value) <= LONGEST_ID
    ]
    if required and not ids:
        raise InputError(gettext_noop("Tick at least one row first."))
    return ids


def tidy(text: str) -> str:
    """Without the spaces around it and the NUL characters, which the database refuses."""
    return text.replace("\0", "").strip()


def numbers_in(text: str) -> list[int]:
    """Whole numbers that a page put in a form, parted by commas."""
    parts = text.split(",") if text else []
    if not all(part.isascii() and part.isdigit() and len(part) <= LONGEST_ID for part in parts):
        raise out_of_date()
    return [int(part) for part in parts]


def number_in(text: str) -> int:
    numbers = numbers_in(text)
    if len(numbers) != 1:
        raise out_of_date()
    return numbers[0]


def optional_number(fields: QueryDict, name: str) -> int | None:
    return number_in(text) if (text := fields.get(name)) else None


def out_of_date() -> InputError:
    return InputError(gettext_noop("This page is out of date. Reload it and try again."))
