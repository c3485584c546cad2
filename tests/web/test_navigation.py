import pytest
from django.urls import reverse

from annotation.projects.models import Role
from annotation.web.navigation import sidebar
from tests.builders import add_examples, add_names, make_project


def routes(project, role, path="/"):
    return {link.section.route for _, links in sidebar(project, role, path) for link in links}


@pytest.fixture
def project(user):
    project = make_project(user)
    add_names(project, ["Стол"])
    add_examples(project, [("Стул", project.rubricator.codes.last().code)])
    return project


def test_a_role_is_shown_what_it_can_use(project):
    viewer, expert, adjudicator, manager = (routes(project, role) for role in Role)
    assert viewer < expert < adjudicator < manager
    assert "desk" in expert - viewer
    assert {"collisions", "models", "experiments"} <= adjudicator - expert
    assert {"members", "project-settings"} <= manager - adjudicator


def test_a_project_is_shown_what_it_can_use(user, project):
    assert "results" not in routes(make_project(user), Role.MANAGER)
    project.archived = True
    assert not {"desk", "collisions"} & routes(project, Role.MANAGER)


def test_a_section_appears_when_there_is_something_to_use_it_on(user):
    project = make_project(user)
    for_names, for_labels = {"desk", "advice", "project-words"}, {"collisions", "experiments"}
    assert not (for_names | for_labels) & routes(project, Role.MANAGER)
    add_names(project, ["Стол"])
    assert (for_names | for_labels) & routes(project, Role.MANAGER) == for_names


def test_the_open_page_is_listed_whatever_the_role(project):
    assert "models" in routes(project, Role.VIEWER, reverse("models", args=[project.pk]))
