from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.conftest import Api
from tests.furnished import SECRET


def test_classify_answers_in_order_and_refuses_too_much(api, here):
    texts = ["Ноутбук новый", " ", f"СТОЛ белый {SECRET}"]
    results = api.call("post", f"{here}/classify/", {"texts": texts}, status=200)["results"]
    assert [(r["code"], r["title"], r["status"]) for r in results] == [
        ("2.1", "Ноутбуки", "review"),
        (None, None, "empty"),
        ("1.1", "Столы", "known"),
    ]
    why = api.call("post", f"{here}/explain/", {"text": texts[0]}, status=200)
    assert why["precedents"][0]["text"].startswith("Ноутбук")
    assert "as a file" in api.refusal(f"{here}/classify/", {"texts": ["a"] * 10_001}, 413)["message"]
    assert api.refusal(f"{here}/classify/", {"texts": ["a", 1]}, 400)["code"] == "invalid"


def test_a_stale_decision_is_refused_and_the_first_can_be_undone(api, here, things):
    case = api.call("post", f"{here}/cases/next/", {"search": "игровой"}, status=200)
    address, answer = f"{here}/cases/{case['id']}", {"code": "2.2", "revision": case["revision"]}
    action = api.call("post", f"{address}/decision/", answer, status=201)
    assert Api(things.users["expert"]).refusal(f"{address}/decision/", answer, 409)["code"] == "stale"
    assert [(row["code"], row["status"]) for row in api.read(f"{address}/rows/")["results"]] == [
        ("2.2", "decided")
    ]
    assert (api.read(f"{address}/history/")[0]["who"], api.read(f"{address}/")["code"]) == ("manager", "2.2")

    api.call("post", f"{here}/actions/{action['id']}/undo/", status=200)
    assert api.read(f"{address}/")["state"] == "review"
    assert [label["undone"] for label in api.read(f"{here}/labels/", case=case["id"])["results"]] == [True]


def test_collisions_are_listed_and_ruled_on(api, here):
    (collision,) = api.read(f"{here}/collisions/")["results"]
    assert {side["code"] for side in collision["sides"]} == {"1.1", "1.3"}
    api.call("post", f"{here}/cases/{collision['id']}/ruling/", {"codes": ["1.3"]}, status=201)
    (twins,) = api.read(f"{here}/collisions/", kind="twins")["results"]
    ruling = {"code": "1.3", "revision": twins["revision"]}
    api.call("post", f"{here}/collisions/twins/{twins['id']}/ruling/", ruling, status=201)
    assert (
        api.read(f"{here}/collisions/")["results"]
        == api.read(f"{here}/collisions/", kind="twins")["results"]
        == []
    )
    assert len(api.read(f"{here}/cases/", branch="1.3")["results"]) == 3


def test_bulk_accept_closes_the_selection(api, here):
    outcome = api.call("post", f"{here}/cases/bulk/", {"selection": {"state": ["review"]}}, status=201)
    assert outcome["action"]["texts"] == 2
    assert api.read(f"{here}/")["totals"]["review"]["texts"] == 0


def test_a_reading_is_overruled_and_unlisted_codes_are_mapped(api, here, run_jobs):
    file = SimpleUploadedFile(
        "more.csv", "name,other,code\nДиван,Шкаф-купе,9.9\nСофа,Шкаф узкий,1.3\n".encode()
    )
    address = f"{here}/uploads/{api.post(f'/api/v1/{here}/uploads/', {'file': file}).json()['id']}"
    draft = api.call("patch", f"{address}/", {"sheets": [{"text_columns": ["other"]}]}, status=200)
    assert (draft["sheets"][0]["text_columns"], draft["sheets"][0]["code_column"]) == (["B"], "C")
    assert "trusted" in api.refusal(f"{address}/import/", {}, 422)["message"]
    api.call("post", f"{address}/import/", {"trusted": True}, status=202)
    run_jobs()
    assert [code["written"] for code in api.read(f"{address}/unlisted-codes/")["results"]] == ["9.9"]
    api.call("post", f"{address}/unlisted-codes/", {"mapped": {"9.9": "1.3"}}, status=202)
    run_jobs()
    assert [(c["code"], c["state"]) for c in api.read(f"{here}/cases/", search="шкаф")["results"]] == [
        ("1.3", "known")
    ] * 2


def test_a_bulk_action_keeps_to_what_was_seen_and_asks_before_it_overwrites(api, here, things):
    moment = api.read(f"{here}/cases/moment/")
    seen = api.read(f"{here}/cases/", state="review")["results"]
    Api(things.users["expert"]).call(
        "post", f"{here}/cases/{seen[0]['id']}/decision/", {"code": "2.2"}, status=201
    )
    address, first = f"{here}/cases/bulk/", {"cases": [seen[0]["id"]], "code": "2.1"}
    for names in ({"seen": seen[:1]}, {"selection": {"search": seen[0]["name"]}, **moment}):
        outcome = api.call("post", address, {**names, "code": "2.1", "overwrite": True}, status=201)
        assert (outcome["action"]["texts"], outcome["left_out"]) == (0, 1)
    assert api.refusal(address, first, 409)["code"] == "would_overwrite"
    api.call("post", address, first | {"overwrite": True}, status=201)
    assert api.read(f"{here}/cases/{seen[0]['id']}/")["code"] == "2.1"
    assert api.call("post", address, {"seen": seen[1:]}, status=201)["left_out"] == 0
