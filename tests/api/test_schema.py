import io
import os
from urllib.parse import urlsplit

import requests
import schemathesis
from django.core.management import call_command
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.access.routes import address_of, own_routes
from tests.api.conftest import Api

EXAMPLES = int(os.environ.get("KETA_TEST_EXAMPLES", "6"))


def test_the_schema_is_valid():
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=io.StringIO())


def test_generated_requests_cause_no_server_error(things, administrator):
    api = Api(administrator)
    schema = schemathesis.openapi.from_dict(
        api.get("/api/schema/", {"lang": "en"}, HTTP_ACCEPT="application/json").json()
    )
    # Made-up ids would end at 404, so each request goes to objects that exist.
    real = [address_of(route, things) for route in own_routes() if route.name.startswith("api:")]
    addresses = {shape_of(address): address for address in real}
    statuses = set()

    def send(case):
        parts = case.as_transport_kwargs(base_url="http://testserver")
        prepared = requests.Request(**parts).prepare()
        address = f"{addresses[shape_of(case.operation.path)]}?{urlsplit(prepared.url).query}"
        with transaction.atomic():
            response = api.generic(
                case.method, address, prepared.body or b"", prepared.headers.get("Content-Type", "")
            )
            transaction.set_rollback(True)
        statuses.add(response.status_code)
        assert response.status_code < 500
        if response.status_code >= 400:
            assert {"code", "message"} <= response.json()["error"].keys()

    for result in schema.get_all_operations():
        operation = result.ok()
        ids = dict.fromkeys((parameter.name for parameter in operation.path_parameters), 1)
        modes = (
            list(GenerationMode) if operation.body or len(operation.query) > 2 else [GenerationMode.POSITIVE]
        )
        cases = st.one_of(operation.as_strategy(mode, path_parameters=ids) for mode in modes)
        quick = settings(
            max_examples=EXAMPLES,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        quick(given(cases)(lambda case: send(case)))()
    assert {200, 201, 202, 204, 400, 422} <= statuses


def shape_of(path):
    return tuple("id" if part.isdigit() or part.startswith("{") else part for part in path.split("/"))


def test_an_action_is_described_by_its_own_input_and_output(db, administrator):
    paths = Api(administrator).get("/api/schema/", HTTP_ACCEPT="application/json").json()["paths"]
    decision = paths["/api/v1/projects/{project_id}/cases/{id}/decision/"]["post"]
    assert "/DecisionRequest" in str(decision["requestBody"])
    assert "/Action" in str(decision["responses"]["201"])
    assert "requestBody" not in paths["/api/v1/jobs/{id}/cancel/"]["post"]
    ruling = paths["/api/v1/projects/{project_id}/collisions/twins/{group_id}/ruling/"]["post"]
    assert "/TwinRulingRequest" in str(ruling["requestBody"])
    assert [parameter["schema"] for parameter in ruling["parameters"]] == [{"type": "integer"}] * 2
