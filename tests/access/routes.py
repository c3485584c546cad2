"""Every address of the site, read from the URL configuration."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver, reverse

PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")


class Route(NamedTuple):
    name: str
    parameters: list[str]
    view: object


def routes(patterns=None, prefix="", namespace=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(
                pattern.url_patterns, path, f"{pattern.namespace}:" if pattern.namespace else namespace
            )
        else:
            yield Route(namespace + (pattern.name or path), PARAMETER.findall(path), pattern.callback)


# What `pk` stands for in each of the API's resources.
API_OBJECTS = {
    "corpora": "corpus",
    "dictionaries": "dictionary",
    "dictionarydrafts": "draft",
    "deliveries": "delivery",
    "estimates": "upload",
    "entries": "entry",
    "members": "membership",
    "models": "version",
    "signoffs": "sign_off",
    "summaries": "upload",
}


def address_of(route, things, **overruled):
    """The route's address, filled in with a furnished project's objects."""
    plain = {
        "file_format": "csv",
        "key": "spent",
        "number": 1,
        "rest": "nothing",
        "token": things.invitation_token,
        "user_id": things.users["viewer"].pk,
    }
    values = {}
    for name in route.parameters:
        resource = route.name.removeprefix("api:").partition("-")[0]
        thing = API_OBJECTS.get(resource, resource[:-1]) if name == "pk" else name.removesuffix("_id")
        values[name] = overruled.get(name) or plain.get(name) or getattr(things, thing).pk
    return reverse(route.name, kwargs=values)


def own_routes():
    """Django's admin guards its own. The tools' addresses go by a key, and have tests of their own."""
    return [route for route in routes() if not route.name.startswith(("admin", "tool-"))]
