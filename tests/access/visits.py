"""Requests that leave no trace."""

import json
from contextlib import contextmanager
from urllib.parse import urlencode

from django.core.files import File
from django.db import transaction
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.furnished import SECRET

# Words that would find the project's names, wherever a route searches.
SEARCH = {"q": SECRET.lower(), "search": SECRET.lower(), "word": "стол"}


def methods_of(route):
    return [method for method in getattr(route.view, "actions", ["get", "post"]) if method != "head"]


def client_of(user):
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    return client


@contextmanager
def taken_back(client):
    """Whatever is changed within, signing out included."""
    cookies = client.cookies.output(header="", attrs=[], sep=";")
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)


def send(client, method, address, body):
    files = [value for value in body.values() if isinstance(value, File)]
    for file in files:
        file.seek(0)
    if method == "get":
        response = client.get(address, SEARCH | body)
    elif method == "delete":
        response = client.delete(f"{address}?{urlencode(body)}")
    elif address.startswith("/api/") and not files:
        response = client.generic(method, address, json.dumps(body), "application/json")
    else:
        response = client.generic(method, address, encode_multipart(BOUNDARY, body), MULTIPART_CONTENT)
    response.body = response.getvalue().decode(errors="replace")
    return response


def is_refusal(response):
    """Also of the method: an address that only takes a form leads to the page above it."""
    location, request = response.get("Location", ""), response.wsgi_request
    leads_up = request.method == "GET" and location and request.path.startswith(location)
    return response.status_code == 405 or bool(leads_up) or is_denial(response)


def is_denial(response):
    return response.status_code in (401, 403, 404) or response.get("Location", "").startswith("/sign-in/?")
