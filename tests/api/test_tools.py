import json
import logging

import pytest
from django.test import Client

from annotation.accounts.tokens import issue_token
from annotation.accounts.users import reset_password
from annotation.api.tools.urls import urlpatterns
from annotation.projects.keys import make_key
from keta.logs import PrivateFormatter
from tests.furnished import SECRET

DECIDED, STRANGE = f"Стол красный {SECRET}", "Кулер напольный"


@pytest.fixture
def secret(things):
    return make_key(things.project, "Excel", by=things.users["viewer"])[1]


@pytest.fixture
def get(secret):
    return lambda path, **query: Client().get(
        f"/tools/{secret}/{path}", query, headers={"Accept": "text/xml"}
    )


def statuses(secret, client=None):
    query = {"text": DECIDED, "id": "1.1"}
    return {
        (client or Client()).get(f"/tools/{secret}/{route.pattern}", query).status_code
        for route in urlpatterns
    }


def test_a_cell_gets_one_field_as_plain_text(get):
    fields = ("code", "status", "confidence")
    assert [get("classify/", text=DECIDED, field=field).text for field in fields] == [
        "1.1",
        "decided",
        "1.0000",
    ]
    assert get("classify/", text="").text == ""
    assert get("classify/", text="<b>")["Content-Type"] == "text/plain; charset=utf-8"
    assert get("classify/", text="Стол", field="author").status_code == 400


def test_power_query_posts_many_names(secret):
    client = Client(enforce_csrf_checks=True)
    answer = client.post(f"/tools/{secret}/classify/", {"texts": [DECIDED, ""]}, "application/json").json()
    assert [(each["code"], each["status"]) for each in answer["results"]] == [
        ("1.1", "decided"),
        (None, "empty"),
    ]


def test_a_key_opens_nothing_else_and_nothing_else_opens_the_tools(things, secret, client):
    assert statuses(secret) == {200}
    assert Client().get("/api/v1/projects/", headers={"Authorization": f"Bearer {secret}"}).status_code == 401
    client.force_login(things.users["manager"])
    assert statuses(issue_token(things.users["manager"], "personal")[1], client) == {403}


@pytest.mark.parametrize("end", ["revoked", "left", "reset"])
def test_a_key_ends(things, secret, api, here, end):
    viewer = things.users["viewer"]
    if end == "revoked":
        api.call("delete", f"{here}/keys/{viewer.tokens.get().pk}/", status=204)
    elif end == "left":
        things.membership.delete()
    else:
        reset_password(viewer, "another long phrase")
    assert statuses(secret) <= {403, 404}


@pytest.mark.parametrize("path", ["/tools/{}/classify/", "/tools/{}"])
def test_a_key_never_reaches_the_log(secret, path):
    record = logging.makeLogRecord({"msg": "Internal Server Error: %s", "args": (path.format(secret),)})
    assert secret[5:] not in PrivateFormatter().format(record)


def test_a_new_key_is_shown_once(things, client):
    client.force_login(things.users["manager"])
    address = f"/projects/{things.project.pk}/tools/"
    assert "/reconcile/" in client.post(address, {"name": "Ledger"}, follow=True).text
    again = client.get(address).text
    assert "Ledger" in again and "/reconcile/" not in again
    assert "Ledger" not in client.get("/account/").text


def test_only_settled_names_are_matched(get):
    queries = {
        "a": {"query": DECIDED, "limit": 2, "type": "code"},
        "b": {"query": STRANGE, "properties": [{"pid": "room", "v": [{"id": "7", "name": "Hall"}]}]},
        "c": {"properties": [{"pid": "room", "v": 12}]},
    }
    answer = get("reconcile/", queries=json.dumps(queries))
    found = {name: each["result"] for name, each in answer.json().items()}
    assert [(each["match"], each["score"]) for each in found["a"]] == [(True, 100), (False, 0)]
    assert found["a"][0]["id"] == "1.1"
    assert found["b"] and not any(each["match"] for each in found["b"])
    assert found["c"] == [] and answer["Access-Control-Allow-Origin"] == "*"
    assert {get("reconcile/", queries=bad).status_code for bad in ("{", "[1]", '{"a": 1}')} == {400}


def test_the_manifest_leads_to_the_search_and_the_preview(get, secret):
    manifest = get("reconcile/").json()
    assert manifest["versions"] == ["0.2"]
    assert secret not in json.dumps([manifest[name] for name in ("identifierSpace", "schemaSpace", "view")])
    search = "".join(manifest["suggest"]["entity"].values())
    [first, *_] = Client().get(search, {"prefix": "1.1"}).json()["result"]
    preview = Client().get(manifest["preview"]["url"].replace("{{id}}", first["id"]))
    assert first["id"] == "1.1" and first["name"] in preview.text
    assert "X-Frame-Options" not in preview and "frame-ancestors" not in preview["Content-Security-Policy"]
