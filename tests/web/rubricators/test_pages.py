import pytest
from django.urls import reverse

from annotation.imports.rubricators.first_rubricator import use_rubricator
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Role
from annotation.web.rubricators import browser
from tests.builders import add_examples, add_member, code_of, make_project, make_user


@pytest.fixture
def project(user):
    return make_project(user)


def test_a_shared_rubricator_shows_each_user_only_their_projects_examples(client, project, user):
    secret = create_project("Secret", by=user)
    use_rubricator(secret, project.rubricator, by=user)
    add_examples(project, [("Стол открытый", "1.1")])
    add_examples(secret, [("Стол тайный", "1.1")])
    client.force_login(add_member(project, "viewer", Role.VIEWER))
    for address in (
        reverse("rubricator", args=[project.rubricator_id]),
        reverse("project-rubricator", args=[project.pk]),
    ):
        page = client.get(address, {"code": "1.1"}).text
        assert "Стол открытый" in page and "тайный" not in page
    assert "Secret" not in client.get(reverse("rubricators")).text


@pytest.mark.parametrize(("role", "status"), [(None, 404), (Role.ADJUDICATOR, 403), (Role.MANAGER, 302)])
def test_only_managers_edit(client, project, role, status):
    client.force_login(add_member(project, "member", role) if role else make_user("stranger"))
    address = reverse("code-describe", args=[project.rubricator_id, code_of(project, "1.1").pk])
    assert client.post(address, {"title": "Парты"}).status_code == status
    assert (code_of(project, "1.1").title == "Парты") == (status == 302)


def test_whoever_has_left_a_team_cannot_edit_its_rubricator_through_a_project_of_their_own(
    client, project, user
):
    add_member(project, "successor", Role.MANAGER)
    use_rubricator(create_project("Own", by=user), project.rubricator, by=user)
    client.force_login(user)
    address = reverse("code-describe", args=[project.rubricator_id, code_of(project, "1.1").pk])
    assert client.post(address, {"title": "Парты"}).status_code == 302
    project.memberships.filter(user=user).delete()
    assert client.post(address, {"title": "Верстаки"}).status_code == 403
    assert code_of(project, "1.1").title == "Парты"


def test_nobody_takes_up_a_rubricator_that_they_cannot_see(client, project):
    stranger = make_user("stranger")
    own = create_project("Own", by=stranger)
    client.force_login(stranger)
    assert (
        client.post(reverse("rubricator-use", args=[own.pk]), {"to": project.rubricator_id}).status_code
        == 404
    )


def test_a_long_branch_comes_in_parts(signed_in, project, monkeypatch):
    monkeypatch.setattr(browser, "CODES_AT_ONCE", 2)
    address = reverse("rubricator-branch", args=[project.rubricator_id])
    first, rest = (signed_in.get(address, {"parent": "1", "start": start}).text for start in (0, 2))
    assert "Столы" in first and "Шкафы" not in first and "start=2" in first
    assert "Шкафы" in rest and "Show more" not in rest
