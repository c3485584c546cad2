import pytest

from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.projects.models import Role
from tests.builders import add_member, add_names, make_project, make_user

HTMX = {"HX-Request": "true"}


@pytest.fixture
def project(user):
    return make_project(user)


def test_the_bar_polls_until_the_job_ends_and_then_reloads_the_page(signed_in, user, run_jobs):
    job = enqueue(KINDS["prune-jobs"], by=user)
    Job.objects.update(progress=0.425)
    assert 'value="42"' in signed_in.get(f"/jobs/{job.pk}/", headers=HTMX).text
    run_jobs()
    assert signed_in.get(f"/jobs/{job.pk}/", headers=HTMX)["HX-Refresh"] == "true"


def test_cancel_and_try_again(signed_in, user):
    job = enqueue(KINDS["prune-jobs"], by=user)
    assert "was cancelled" in signed_in.post(f"/jobs/{job.pk}/cancel/", follow=True).text
    assert "Waiting for its turn" in signed_in.post(f"/jobs/{job.pk}/retry/", follow=True).text


def test_a_failure_stays_text(signed_in, user):
    job = enqueue(KINDS["prune-jobs"], by=user)
    Job.objects.update(state="failed", failure={"template": "Bad %(name)s", "values": {"name": "<i>"}})
    for address in ("/jobs/", f"/jobs/{job.pk}/"):
        assert "Bad &lt;i&gt;" in signed_in.get(address).text


@pytest.mark.parametrize(
    ("role", "own", "statuses"),
    [
        (None, False, (404, 404)),
        (None, True, (404, 404)),
        (Role.VIEWER, False, (200, 403)),
        (Role.VIEWER, True, (200, 302)),
        (Role.MANAGER, False, (200, 302)),
    ],
)
def test_members_see_a_job_and_managers_or_its_creator_stop_it(client, project, user, role, own, statuses):
    person = add_member(project, "person", role) if role else make_user("person")
    job = enqueue(KINDS["prune-jobs"], by=person if own else user, project_id=project.pk)
    client.force_login(person)
    seen, stopped = client.get(f"/jobs/{job.pk}/"), client.post(f"/jobs/{job.pk}/cancel/")
    assert (seen.status_code, stopped.status_code) == statuses


def test_a_job_outside_any_project_is_its_creators_alone(signed_in, administrator):
    job = enqueue(KINDS["prune-jobs"], by=administrator)
    assert signed_in.get(f"/jobs/{job.pk}/").status_code == 404
    assert not signed_in.get("/jobs/").context["lines"]


@pytest.mark.parametrize(
    ("kind", "role", "archived", "status"),
    [
        ("import", Role.MANAGER, False, 202),
        ("import", Role.ADJUDICATOR, False, 403),
        ("import", Role.MANAGER, True, 422),
        ("train", Role.ADJUDICATOR, False, 202),
        ("train", Role.EXPERT, False, 403),
        ("export", Role.VIEWER, True, 202),
        ("preview-dictionary", Role.MANAGER, False, 202),
        ("import-dictionary", Role.ADJUDICATOR, False, 403),
    ],
)
def test_trying_again_takes_what_starting_takes_today(client, user, kind, role, archived, status):
    project = make_project(user, archived=archived)
    person = add_member(project, "person", role)
    job = enqueue(KINDS[kind], by=person, project_id=project.pk)
    client.force_login(person)
    for address, answer in (("/jobs", 302 if status == 202 else status), ("/api/v1/jobs", status)):
        Job.objects.update(state="cancelled")
        assert ("Try again<" in client.get(f"/jobs/{job.pk}/").text) == (status == 202)
        assert client.generic("POST", f"{address}/{job.pk}/retry/").status_code == answer
        assert Job.objects.get().state == ("queued" if status == 202 else "cancelled")


def test_the_list_names_the_project_and_the_file_and_folds_routine_jobs(signed_in, user, project):
    enqueue(KINDS["import"], by=user, project_id=project.pk, upload=add_names(project, ["Стол"]).pk)
    for state in ["failed", *["done"] * 60]:
        Job.objects.create(kind="classify", project_id=project.pk, unique_key="classify:1", state=state)

    page = signed_in.get("/jobs/")
    assert [(job.state, its, file, earlier) for job, its, file, earlier in page.context["lines"]] == [
        ("done", project, "", 59),
        ("failed", project, "", 0),
        ("queued", project, "names.csv", 0),
    ]
    assert "Earlier runs: 59" in page.text
    assert "?all=1&amp;page=2" in signed_in.get("/jobs/?all=1").text
    last = signed_in.get("/jobs/?all=1&page=2")
    assert len(last.context["lines"]) == 12
    assert "names.csv" in last.text


@pytest.mark.parametrize(
    ("zone", "language", "shown"),
    [
        ("Europe/Moscow", "ru", "02.03.2026 01:30 MSK"),
        ("America/New_York", "en", "1 Mar 2026, 17:30 EST"),
        ("../nowhere", "en", "1 Mar 2026, 22:30 UTC"),
    ],
)
def test_times_are_in_the_readers_zone_and_say_which(signed_in, user, zone, language, shown):
    enqueue(KINDS["prune-jobs"], by=user)
    Job.objects.update(created_at="2026-03-01T22:30Z")
    signed_in.cookies["zone"] = zone
    assert shown in signed_in.get("/jobs/", headers={"Accept-Language": language}).text
