"""Every page and API route, for each role, a stranger and a visitor."""

import pytest

from tests.access.bodies import body_of, furnish_for_bodies
from tests.access.rights import LEAST, LEVELS, PERSONAL, allowed
from tests.access.routes import address_of, own_routes
from tests.access.visits import client_of, is_denial, is_refusal, methods_of, send, taken_back
from tests.builders import make_project, make_user
from tests.furnished import SECRET


@pytest.fixture
def things(run_jobs, administrator):
    things = furnish_for_bodies(run_jobs)
    stranger = make_user("stranger")
    make_project(stranger)
    things.users |= {"stranger": stranger, "administrator": administrator}
    return things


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
                with taken_back(client):
                    body = {} if method == "get" else body_of(route, things)
                    response = send(client, method, address_of(route, things), body)
                status = response.status_code
                if not allowed(level, route.name, method):
                    right = is_refusal(response)
                elif method == "get" and route.name in ("setup", "api-unknown", "case-explanation"):
                    right = status < 500  # these are asked for something that is not there
                elif method == "get":
                    right = status < 500 and not is_denial(response)
                else:
                    # A page takes a POST at a viewer's address for a change, which may need more.
                    right = status < 500 and (status != 403 or route.name.startswith("rubricator"))
                leaked = level in ("visitor", "stranger") and route.name != "join" and SECRET in response.body
                if leaked or not right:
                    wrong.append((level, method, route.name, status))
    assert wrong == []


@pytest.mark.parametrize("level", ["visitor", "manager"])
def test_djangos_admin_is_for_administrators(things, level):
    for address in ("/admin/", "/admin/dictionaries/storedentry/"):
        assert client_of(things.users.get(level)).get(address).status_code == 302
        assert client_of(things.users["administrator"]).get(address).status_code == 200
