from django.core.files.uploadedfile import SimpleUploadedFile

CHAIRS = {"conditions": [{"test": "has", "value": "стул"}], "action": "give", "codes": ["2.2"]}


def test_a_rules_life(api, here, run_jobs):
    assert api.call("post", f"{here}/rules/preview/", CHAIRS, status=200)["contradicted"]["names"] == 3
    made = api.call("post", f"{here}/rules/", CHAIRS, status=201)
    rule = f"{here}/rules/{made['id']}"
    assert "says this already" in api.refusal(f"{here}/rules/", CHAIRS, 422)["message"]
    [found] = api.call("post", f"{here}/classify/", {"texts": ["Стулья"]}, status=200)["results"]
    assert (found["code"], found["status"], found["rules"]) == ("2.2", "rule", [made["number"]])
    run_jobs()
    assert [case["code"] for case in api.read(f"{here}/cases/", state="rule")["results"]] == ["2.2"]
    assert api.read(f"{rule}/hits/")["taken"]["rows"] == 1

    api.call("put", f"{rule}/", CHAIRS | {"note": "Order 12", "revision": 1}, status=200)
    api.call("put", f"{rule}/", CHAIRS | {"revision": 1}, status=422)
    api.call("post", f"{rule}/move/", {"place": 1}, status=204)
    assert api.read(f"{here}/rules/")["results"][0]["note"] == "Order 12"
    api.call("delete", f"{rule}/", status=204)
    kinds = {change["kind"] for change in api.read(f"{rule}/history/")["results"]}
    assert kinds == {"added", "changed", "moved", "deleted"}


def test_a_downloaded_list_comes_back_edited(api, here):
    def send(text, **options):
        body = {"file": SimpleUploadedFile("rules.csv", text.encode()), **options}
        return tuple(api.post(f"/api/v1/{here}/rules/import/", body).json().values())

    new = "test,value,action,code\nhas,стул,give,1.2\nhas,шкаф,give,1.3\n"
    assert (send(new, dry_run=True), send(new), send(new)) == ((2, 0, 0, 0), (2, 0, 0, 0), (0, 0, 2, 0))
    header, *rows = api.get(f"/api/v1/{here}/rules/file/?format=csv").getvalue().decode().splitlines()
    edited = [header, ",,,,never,2,", rows[2].replace("шкаф", "сейф"), rows[1]]
    assert send("\n".join(edited), replace=True) == (1, 1, 1, 1)
    assert [rule["number"] for rule in api.read(f"{here}/rules/")["results"]] == [4, 3, 2]
    assert "row 2" in send("test,value,action,code\nhas,стул,give,9\n")[0]["message"]
