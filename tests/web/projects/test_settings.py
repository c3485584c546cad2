import pytest
from django.urls import reverse

from annotation.training.settings import change_settings
from classifier.methods import METHODS, options_of
from tests.builders import make_project

FORM = {"name": "Office", "precision": "97.5", "blind_share": "10", "method": "kelm", "language": "ru"}


@pytest.fixture
def project(user):
    return make_project(user)


def post(client, name, project, /, **data):
    response = client.post(reverse(name, args=[project.pk]), data, HTTP_REFERER="/", follow=True)
    project.refresh_from_db()
    return response.text


def test_settings_and_the_methods_options_are_saved_and_shown_again(signed_in, project):
    post(signed_in, "project-settings", project, **FORM, **{"kelm-kernel": "rbf", "kelm-features": "77"})
    assert (project.precision, project.blind_share, project.language) == (0.975, 0.1, "ru")
    assert project.method == "kelm:kernel=rbf,features=77"
    page = signed_in.get(reverse("project-settings", args=[project.pk])).text
    assert 'value="97.5"' in page and 'value="77"' in page


@pytest.mark.parametrize("wrong", [{"precision": "100"}, {"kelm-features": "many"}, {"method": "magic"}])
def test_a_wrong_value_is_marked_and_nothing_is_saved(signed_in, project, wrong):
    assert "errorlist" in post(signed_in, "project-settings", project, **FORM | wrong)
    assert project.method == "default"


@pytest.mark.parametrize("method", METHODS)
def test_every_option_has_a_field(signed_in, project, method):
    page = signed_in.get(reverse("method-options", args=[project.pk]), {"method": method}).text
    assert page.count(f'name="{method}-') == len(options_of(method))


def test_an_archived_project_cannot_change_until_it_is_restored(signed_in, project):
    post(signed_in, "project-archive", project)
    assert "This project is archived" in post(signed_in, "project-settings", project, **FORM)
    assert project.method == "default"
    post(signed_in, "project-archive", project, restore="")
    assert not project.archived


def test_deleting_takes_the_typed_name(signed_in, project):
    assert "Nothing was deleted" in post(signed_in, "project-delete", project, name="Offic")
    assert "is deleted" in post(signed_in, "project-delete", project, name="Office")
    assert signed_in.get(reverse("project", args=[project.pk])).status_code == 404


def test_a_form_left_open_keeps_a_colleagues_changes(signed_in, project, user):
    shown = signed_in.get(reverse("project-settings", args=[project.pk])).context["form"]
    left_open = {field.name: field.value() for field in shown}
    change_settings(project, by=user, precision=0.99, method="svm")
    post(signed_in, "project-settings", project, **left_open | {"name": "Depot"})
    assert (project.name, project.precision, project.method) == ("Depot", 0.99, "svm")
    page = post(signed_in, "project-settings", project, **left_open | {"precision": "90", "language": "en"})
    assert "Somebody changed the same setting" in page and (project.precision, project.language) == (0.99, "")
