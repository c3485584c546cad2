import pytest
from django.urls import reverse

from annotation.advice import one_name
from annotation.advice.consent import advice_jobs, turn_on
from annotation.advisers.models import Adviser
from annotation.jobs.control import cancel
from annotation.training.versions.schedule import bring_up_to_date
from tests.advised import codes_of, office  # noqa: F401
from tests.builders import add_names, case_of
from tests.classifier.adviser.jargon import JARGON, NEW

JSON = {"content_type": "application/json"}
HTMX = {"headers": {"HX-Request": "true"}}


@pytest.fixture
def site(office, client):  # noqa: F811
    client.force_login(office.manager)
    return office


@pytest.fixture
def laptop(site, run_jobs):
    """A name that came after the adviser's job."""
    turn_on(site.project, site.adviser, 10**6, by=site.manager)
    run_jobs()
    add_names(site.project, ["Лэптоп"])
    bring_up_to_date(site.project)
    run_jobs()
    return case_of(site.project, "Лэптоп")


def test_a_key_is_never_shown_and_an_empty_field_keeps_it(client, administrator):
    client.force_login(administrator)
    given = {"model": "sage", "key": "secret-key", "parallel": 2, "names_a_request": 5}
    refused = client.post(reverse("advisers"), given | {"url": "localhost"}).text
    assert "looks like" in refused and "secret-key" not in refused
    client.post(reverse("advisers"), given | {"url": "http://localhost:11434"})
    address = reverse("adviser", args=[Adviser.objects.get().pk])
    client.post(address, given | {"key": "", "parallel": 3, "url": "http://localhost:1/v1"})
    assert list(Adviser.objects.values_list("url", "key", "parallel")) == [
        ("http://localhost:11434/v1", "secret-key", 3)
    ]
    for page in (reverse("advisers"), address, "/api/v1/advisers/"):
        assert "sage" in (text := client.get(page).text) and "secret-key" not in text


def test_a_manager_sees_the_host_and_a_sample_before_anything_is_sent(site, client, run_jobs):
    address = reverse("advice-consent", args=[site.project.pk, site.adviser.pk])
    page = client.get(address)
    assert site.adviser.host in page.text and page.context["estimate"].samples[0].drafts[0].text in page.text
    run_jobs()
    assert not site.server.requests
    client.post(address, {"cap": page.context["form"].initial["cap"]})
    run_jobs()
    assert codes_of(site.project) == {name: JARGON[name] for name in NEW}
    assert "Passed" in client.get(reverse("advice", args=[site.project.pk])).text


def test_the_desk_asks_about_one_name_and_the_history_tells(site, laptop, client):
    entry = site.server.entry
    site.server.entry = lambda name, codes: entry(name, codes) | {"specific": "<b>компьютеры портативные"}
    where = [site.project.pk, laptop.pk]
    for _ in range(2):
        asked = client.post(reverse("advice-ask", args=where), **HTMX)
    assert site.server.names().count("Лэптоп") == 2
    assert case_of(site.project, "Лэптоп").code.code == "2.1"
    desk, why = (
        client.get(reverse("desk", args=where[:1]), {"case": laptop.pk}),
        client.get(reverse("case", args=where)),
    )
    for page in (asked, desk, why):
        assert "&lt;b&gt;компьютеры портативные" in page.text and "<b>компьютеры" not in page.text
    assert [(e.who, e.code.code) for e in why.context["events"] if e.kind == "advice"] == [("sage", "2.1")]


def test_the_code_search_uses_the_description_for_the_names_own_words(site, laptop, client):
    one_name.ask_about(laptop)

    def found(query):
        page = client.get(
            reverse("code-search", args=[site.project.pk]), {"q": query, "described": laptop.pk}
        )
        return [(code.node.code, each.reason) for code, each in page.context["found"]]

    assert found("")[0] == found("лэптоп")[0] == ("2.1", "adviser")
    assert ("2.1", "adviser") not in found("шкаф")


def test_a_hung_endpoint_gives_up_its_thread(site, laptop, client, monkeypatch):
    site.server.mishap = site.server.hang
    monkeypatch.setattr(one_name, "PATIENCE", 0.5)
    address = reverse("advice-ask", args=[site.project.pk, laptop.pk])
    assert "in time" in client.post(address, **HTMX).text
    with one_name._places, one_name._places:
        assert "busy" in client.post(address, **HTMX).text


def test_the_api_does_the_same(site, client, run_jobs):
    base, case = f"/api/v1/projects/{site.project.pk}/adviser/", case_of(site.project, NEW[0])
    assert client.get(f"{base}status/").json()["adviser"] is None
    assert client.post(f"{base}cases/{case.pk}/ask/", **JSON).status_code == 422
    estimate = client.get(f"{base}estimate/", {"adviser": site.adviser.pk}).json()
    assert (estimate["names"], [each["step"] for each in estimate["samples"]]) == (
        len(NEW),
        ["describe", "choose"],
    )
    given = {"adviser": site.adviser.pk, "cap": estimate["cap"]}
    assert client.post(f"{base}on/", given, **JSON).json()["kind"] == "advise"
    run_jobs()
    status = client.get(f"{base}status/").json()
    assert (status["advised"], status["waiting"], status["exam"]["passed"]) == (len(NEW), 0, True)
    advice = client.get(f"{base}cases/{case.pk}/").json()
    assert (advice["picks"], advice["model"]) == ([JARGON[NEW[0]]], "sage")
    assert client.post(f"{base}cases/{case.pk}/ask/", **JSON).json() == advice
    assert client.post(f"{base}off/", **JSON).status_code == 204
    assert client.get(f"{base}cases/{case.pk}/").status_code == 404


def test_an_adviser_that_failed_its_exam_can_sit_it_again(site, client, run_jobs):
    entry, page = site.server.entry, reverse("advice", args=[site.project.pk])
    site.server.entry = lambda name, codes: entry(name, codes) | {"codes": []}
    turn_on(site.project, site.adviser, 10**6, by=site.manager)
    run_jobs()
    failed = client.get(page).text
    assert "Set the exam again" in failed and "lets advice count" not in failed
    assert "The pass mark is 70%." in failed
    site.server.entry = entry
    client.post(reverse("advice-seek", args=[site.project.pk]), {"retake": ""})
    run_jobs()
    assert codes_of(site.project) == {name: JARGON[name] for name in NEW}


def test_a_stopped_adviser_has_one_button_to_go_on(site, client, run_jobs):
    turn_on(site.project, site.adviser, 10**6, by=site.manager)
    cancel(advice_jobs(site.project).get())
    page = client.get(reverse("advice", args=[site.project.pk])).text
    assert "Ask about the remaining names" in page and ">Try again<" not in page
    client.post(reverse("advice-seek", args=[site.project.pk]))
    run_jobs()
    assert codes_of(site.project) == {name: JARGON[name] for name in NEW}


def test_the_desk_marks_the_advisers_choice(site, laptop, client):
    def marks():
        page = client.get(reverse("desk", args=[site.project.pk]), {"case": laptop.pk})
        return page.text.count("The adviser's choice")

    assert marks() == 0
    one_name.ask_about(laptop)
    assert marks() == 1
