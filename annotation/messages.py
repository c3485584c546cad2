"""A library's or a use case's message, stored so that each reader gets it in their own language."""

from typing import Any

from django.utils.translation import gettext

from classifier.messages import Message


def translated(message: Message) -> str:
    return render_message(store_message(message))


def store_message(message: Message) -> dict[str, Any]:
    return {"template": message.template, "values": {k: _storable(v) for k, v in message.values.items()}}


def _storable(value: object) -> object:
    if isinstance(value, Message):
        return store_message(value)
    if isinstance(value, int | float):
        return value
    return str(value).replace("\0", "").encode(errors="replace").decode()  # PostgreSQL refuses both


def render_message(stored: dict[str, Any]) -> str:
    values = {k: render_message(v) if isinstance(v, dict) else v for k, v in stored["values"].items()}
    return gettext(stored["template"]) % values
