from django.urls import reverse

from tests.furnished import furnish

CHAIRS = {
    "action": "give",
    "code": "2.2",
    "test": ["has", "is"],
    "value": ["стул", "12"],
    "column": ["", "room"],
}


def test_the_editor_previews_refuses_and_saves(client, run_jobs):
    things = furnish(run_jobs)
    client.force_login(things.users["expert"])
    rules = f"/projects/{things.project.pk}/rules"
    assert "Стул красный" in client.get(f"{rules}/preview/", CHAIRS).text
    assert "“floor”" in client.get(f"{rules}/preview/", CHAIRS | {"column": ["", "floor"]}).text
    refused = client.post(f"{rules}/new/", CHAIRS | {"code": "9"})
    assert refused.status_code == 422 and 'value="room"' in refused.text
    client.post(f"{rules}/new/", CHAIRS)
    run_jobs()
    assert "Rule 2" in client.get(reverse("case", args=[things.project.pk, things.case.pk])).text
