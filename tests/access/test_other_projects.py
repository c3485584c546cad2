"""One's own project is no way into another, by the address or by the body."""

import re
from types import ModuleType

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import Max
from django.http import HttpResponse
from django.urls import path

from annotation.advisers.models import Adviser
from annotation.labels.models import Case
from annotation.projects.models import Role
from annotation.web.guards import project_page
from tests.access.bodies import BODIES, UNTIMELY, body_of, furnish_for_bodies
from tests.access.routes import address_of, own_routes
from tests.access.visits import client_of, is_refusal, methods_of, send, taken_back
from tests.furnished import SECRET

# What the first of a route's parameters may be for the others to lie within it.
CONTAINERS = {"project_id", "rubricator_id", "dictionary_id"}
# These answer as they do for something that a colleague has just settled.
ANSWERED_AS_STALE = {"twins-rule"}


class Belongings:
    """The rows that exist when this is made."""

    def __init__(self):
        models = [
            m for m in apps.get_models(include_auto_created=True) if m.__module__.startswith("annotation.")
        ]
        self.last = {
            model: model._base_manager.aggregate(last=Max("pk"))["last"] or 0
            for model in models
            if model._meta.app_label != "accounts" and not model._meta.proxy and model is not Adviser
        }
        self.queries = [self.query(model) for model in self.last]

    def query(self, model):
        """Of those rows, and of any others that point at them."""
        keys = [
            (f.column, f.related_model) for f in model._meta.concrete_fields if f.related_model in self.last
        ]
        tests = [f'"{column}" <= {self.last[to]}' for column, to in [(model._meta.pk.column, model), *keys]]
        return f"SELECT * FROM {model._meta.db_table} WHERE {' OR '.join(tests)} ORDER BY 1"

    def read(self):
        with connection.cursor() as cursor:
            return [cursor.execute(query) and cursor.fetchall() for query in self.queries]


@pytest.fixture
def projects(run_jobs):
    theirs = furnish_for_bodies(run_jobs)
    belongings = Belongings()
    return furnish_for_bodies(run_jobs, "Бубука", "other-"), theirs, belongings


def crossings(route, method, own, theirs):
    """Addresses and bodies that mix the two projects, and whether the address itself must be refused."""
    own_body, their_body = body_of(route, own), body_of(route, theirs)
    if len(route.parameters) > 1 and (outer := route.parameters[0]) in CONTAINERS:
        mixed = address_of(route, theirs, **{outer: getattr(own, outer.removesuffix("_id")).pk})
        if mixed != address_of(route, own):
            yield mixed, own_body, route.name not in ANSWERED_AS_STALE
            if their_body != own_body:
                yield mixed, their_body, False  # the body may be refused first
    foreign = {name: value for name, value in their_body.items() if str(value) != str(own_body[name])}
    foreign.pop("name", None)  # which the sender would only be told back
    for fields in [{name: value} for name, value in foreign.items()] + [foreign] * (len(foreign) > 1):
        yield address_of(route, own), own_body | fields, False


def ways_in(own, theirs, belongings):
    client, before, found = client_of(own.manager), belongings.read(), set()
    for route in own_routes():
        for method in methods_of(route):
            for address, body, to_refuse in crossings(route, method, own, theirs):
                with taken_back(client):
                    response = send(client, method, address, body)
                    faults = {
                        "fails": response.status_code >= 500,
                        "is not refused": to_refuse and not is_refusal(response),
                        "shows their names": SECRET in response.body,
                        "changes their rows": belongings.read() != before,
                    }
                found |= {f"{method} {route.name} {fault}" for fault, present in faults.items() if present}
    return sorted(found)


def test_ones_own_project_is_no_way_into_another(projects):
    found = ways_in(*projects)
    assert not found, "\n".join(found)


def test_every_body_is_valid(run_jobs, administrator):
    """Or a route would turn it down before looking at whose objects it names."""
    things, routes = furnish_for_bodies(run_jobs), own_routes()
    client, wrong = client_of(administrator), []
    for route in routes:
        for method in set(methods_of(route)) - {"get"}:
            with taken_back(client):
                response = send(client, method, address_of(route, things), body_of(route, things))
            invalid = response.status_code == 400 or "errorlist" in response.body
            if invalid or (response.status_code == 422 and route.name not in UNTIMELY.split()):
                told = re.search(r'(?:errorlist.*?<li>|</h1>\s*<p>|"message":)([^<]*)', response.body)
                wrong.append(f"{method} {route.name}: {told[1] if told else response.body[:200]}")
    assert not wrong, "Add a line to tests/access/bodies.py for:\n" + "\n".join(wrong)
    assert {*BODIES, *UNTIMELY.split()} <= {route.name for route in routes}


@project_page(Role.EXPERT)
def careless(request, project, case_id=None):
    """Needs a body, and takes any project's case."""
    if "case" not in request.POST:
        return HttpResponse(status=400 if request.method == "POST" else 405)
    case = Case.objects.get(pk=case_id or request.POST["case"])
    Case.objects.filter(pk=case.pk).update(revision=case.revision + 1)
    return HttpResponse(case.text.name)


def test_a_careless_route_is_caught(projects, settings, monkeypatch):
    urls = ModuleType("urls")
    urls.urlpatterns = [
        path("<int:project_id>/", careless, name="by-body"),
        path("<int:project_id>/<int:case_id>/", careless, name="by-address"),
    ]
    settings.ROOT_URLCONF = urls
    settings.MIDDLEWARE = [name for name in settings.MIDDLEWARE if "back_to_a_page" not in name]
    for name in ("by-body", "by-address"):
        monkeypatch.setitem(BODIES, name, lambda t: {"case": t.case.pk})
    assert ways_in(*projects) == [
        "post by-address changes their rows",
        "post by-address is not refused",
        "post by-address shows their names",
        "post by-body changes their rows",
        "post by-body shows their names",
    ]
