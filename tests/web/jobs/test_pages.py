import pytest

from annotation.jobs.kinds import KINDS
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.projects.models import Role
from tests.builders import add_member, make_project, make_user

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
    assert not signed_in.get("/jobs/").context["jobs"]


@pytest.mark.parametrize(
    ("kind", "role", "archived", "status"),
    [
        ("import", Role.MANAGER, False, 202),
        ("import", Role.ADJUDICATOR, False, 403),
        ("import", Role.MANAGER, True, 422),
        ("train", Role.ADJUDICATOR, False, 202),
        ("train", Role.EXPERT, False, 403),
        ("export", Role.VIEWER, True, 202),
        ("preview-dictionary", Role.MANAGER, False, 403),
    ],
)
def test_trying_again_takes_what_starting_takes_today(client, user, kind, role, archived, status):
    project = make_project(user, archived=archived)
    person = add_member(project, "person", role)
    job = enqueue(KINDS[kind], by=person, project_id=project.pk)
    client.force_login(person)
    for address, answer in (("/jobs", 302 if status == 202 else status), ("/api/v1/jobs", status)):
        Job.objects.update(state="cancelled")
        assert ("Try again" in client.get(f"/jobs/{job.pk}/").text) == (status == 202)
        assert client.generic("POST", f"{address}/{job.pk}/retry/").status_code == answer
        assert Job.objects.get().state == ("queued" if status == 202 else "cancelled")
