"""Every page and API route, for each role, a stranger and a visitor."""

import pytest
from django.db import transaction
from django.test import Client

from tests.access.rights import LEAST, LEVELS, PERSONAL, allowed
from tests.access.routes import address_of, own_routes
from tests.builders import make_project, make_user
from tests.furnished import SECRET, furnish

# Words that would find the project's names, wherever a route searches.
SEARCH = {"q": SECRET.lower(), "search": SECRET.lower(), "word": "стол"}
OWN_PARAMETERS = {"project_id", "rubricator_id"}


@pytest.fixture
def things(run_jobs, administrator):
    things = furnish(run_jobs)
    stranger = make_user("stranger")
    things.elsewhere = make_project(stranger)
    things.users |= {"stranger": stranger, "administrator": administrator}
    return things


def methods_of(route):
    return [method for method in getattr(route.view, "actions", ["get", "post"]) if method != "head"]


def client_of(user):
    client = Client(raise_request_exception=False)
    if user:
        client.force_login(user)
    return client


def request(client, method, address):
    """Whatever the request changes is taken back, signing out included."""
    cookies = client.cookies.output(header="", attrs=[], sep=";")
    with transaction.atomic():
        response = client.get(address, SEARCH) if method == "get" else client.generic(method, address)
        response.body = response.getvalue().decode(errors="replace")
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response


def is_refusal(response):
    return response.status_code in (401, 403, 404) or response.get("Location", "").startswith("/sign-in/?")


def leads_up(response):
    """As an address that only takes a form does when it is opened."""
    address, request = response.get("Location"), response.wsgi_request
    return request.method == "GET" and address and request.path.startswith(address)


def test_every_route_is_listed():
    assert {route.name for route in own_routes()} == {name.removesuffix(":CHANGE") for name in LEAST} | set(
        PERSONAL
    )


def test_each_role_gets_what_it_may_and_no_more(things):
    wrong = []
    for level in LEVELS:
        client = client_of(things.users.get(level))
        for route in own_routes():
            for method in methods_of(route):
                response = request(client, method, address_of(route, things))
                status = response.status_code
                if not allowed(level, route.name, method):
                    right = is_refusal(response) or status == 405 or leads_up(response)
                elif method == "get" and route.name in ("setup", "api-unknown", "case-explanation"):
                    right = status < 500  # these are asked for something that is not there
                elif method == "get":
                    right = status < 500 and not is_refusal(response)
                else:
                    # A page takes a POST at a viewer's address for a change, which may need more.
                    right = status < 500 and (status != 403 or route.name.startswith("rubricator"))
                leaked = level in ("visitor", "stranger") and route.name != "join" and SECRET in response.body
                if leaked or not right:
                    wrong.append((level, method, route.name, status))
    assert wrong == []


def test_ones_own_project_is_no_way_into_another(things):
    client = client_of(things.users["stranger"])
    own = {"project_id": things.elsewhere.pk, "rubricator_id": things.elsewhere.rubricator_id}
    wrong = []
    for route in own_routes():
        if not OWN_PARAMETERS & set(route.parameters):
            continue
        for method in methods_of(route):
            response = request(client, method, address_of(route, things, **own))
            foreign = set(route.parameters) - OWN_PARAMETERS
            reached = foreign and response.status_code < 400
            if reached or response.status_code >= 500 or SECRET in response.body:
                wrong.append((method, route.name, response.status_code))
    assert wrong == []


@pytest.mark.parametrize("level", ["visitor", "manager"])
def test_djangos_admin_is_for_administrators(things, level):
    for address in ("/admin/", "/admin/dictionaries/storedentry/"):
        assert client_of(things.users.get(level)).get(address).status_code == 302
        assert client_of(things.users["administrator"]).get(address).status_code == 200
