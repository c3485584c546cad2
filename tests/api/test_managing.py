from annotation.training.versions.store import forget_models
from tests.api.conftest import Api


def test_codes_are_added_moved_and_merged(api, things):
    address = f"rubricators/{things.rubricator.pk}"
    added = api.call(
        "post", f"{address}/codes/", {"code": "1.4", "title": "Диваны", "parent": "2"}, status=201
    )
    moved = api.call("patch", f"{address}/codes/{added['id']}/", {"parent": "1", "title": "Софы"}, status=200)
    assert (moved["parent"], moved["title"]) == ("1", "Софы")
    assert api.read(f"{address}/codes/search/", q="столов")[0]["code"] == "1.1"
    merged = api.call("post", f"{address}/codes/{added['id']}/merge/", {"into": "1.2"}, status=200)
    assert (merged["retired"], merged["replaced_by"]) == (True, "1.2")
    assert [edit["kind"] for edit in api.read(f"{address}/history/")["results"]] == [
        "added",
        "moved",
        "renamed",
        "merged",
    ]


def test_a_dictionary_change_is_previewed_saved_and_restored(things, administrator, run_jobs):
    api, address = Api(administrator), f"dictionaries/{things.dictionary.pk}"
    entry = {"kind": "synonym", "word": "табурет", "synonyms": ["стул"]}
    assert api.call("post", f"{address}/entries/", {"entries": [entry]}, status=201) == {"added": 1}
    (job,) = api.call("post", f"{address}/preview/", status=202)
    run_jobs()
    assert api.read(f"jobs/{job['id']}/")["result"]["names"] == 2
    assert api.call("post", f"{address}/save/", status=201)["number"] == 2
    run_jobs()
    here = f"projects/{things.project.pk}"
    assert api.read(f"{here}/models/")["results"][-1]["data"]["dictionaries"] == [["Office words", 2]]
    assert (
        api.call("post", f"{here}/classify/", {"texts": ["Табурет"]}, status=200)["results"][0]["code"]
        == "1.2"
    )
    api.call("post", f"{address}/restore/", {"number": 1}, status=201)
    assert [entry["word"] for entry in api.read(f"{address}/entries/")["results"]] == ["лэптоп"]


def test_a_preview_ends_with_its_changes_and_can_be_asked_for_again(things, administrator):
    api, address = Api(administrator), f"dictionaries/{things.dictionary.pk}"
    for _ in range(2):
        api.call("delete", f"{address}/entries/{things.entry.pk}/", status=204)
        (job,) = api.call("post", f"{address}/preview/", status=202)
        assert job["state"] == "queued"
        api.call("post", f"{address}/discard/", status=204)
        assert api.read(f"jobs/{job['id']}/")["state"] == "cancelled"


def test_a_damaged_model_is_not_handed_out(api, here, things):
    with things.version.file.open("wb") as file:
        file.write(b"not a model")
    forget_models()
    refusal = api.call("get", f"{here}/models/{things.version.pk}/file/", status=422)
    assert "damaged" in refusal["error"]["message"]


def test_an_experiments_winner_is_adopted(api, here, things):
    address = f"{here}/experiments/{things.experiment.pk}"
    assert api.read(f"{address}/")["best"] == "bayes"
    assert api.call("post", f"{address}/adopt/", {}, status=200)["method"] == "bayes"


def test_an_audit_hides_ketas_code_until_it_ends(api, here, things):
    address = f"{here}/audits/{things.audit.pk}"
    check = api.call("post", f"{address}/next/", status=200)
    assert set(check) == {"id", "name", "columns"}
    assert check["columns"] == [["room", "12"]]
    audit = api.call("post", f"{address}/answers/", {"check": check["id"], "code": "1.2"}, status=200)
    assert (audit["checked"], audit["right"]) == (1, 1)
    assert api.read(f"{address}/checks/")["results"][0]["predicted"] == "1.2"


def test_an_archived_project_is_read_only_and_deleted_by_its_name(api, here, things, run_jobs):
    invitation = api.call("post", f"{here}/invitations/", {"role": "expert"}, status=201)
    assert invitation["role"] == "expert"
    assert api.get(invitation["link"]).status_code == 200
    api.call("post", f"{here}/archive/", status=200)
    assert (
        "archived" in api.refusal(f"{here}/cases/{things.case.pk}/decision/", {"code": "1.1"}, 422)["message"]
    )
    api.call("put", f"{here}/members/{things.membership.pk}/", {"role": "expert"}, status=200)
    api.call("delete", f"{here}/members/{things.membership.pk}/", status=204)
    api.call("delete", f"{here}/?name=other", status=422)
    api.call("delete", f"{here}/?name={things.project.name}", status=202)
    run_jobs()
    assert api.read("projects/")["results"] == []
