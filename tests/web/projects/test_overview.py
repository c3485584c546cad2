import pytest
from django.urls import reverse

from annotation.jobs.control import cancel
from annotation.projects.models import Project, Role
from annotation.training.tasks import jobs_under_way
from tests.annotation.training.office import PLAIN, office
from tests.builders import add_examples, add_member, make_rubricator, make_user


def overview(client, project):
    return client.get(reverse("project", args=[project.pk])).text


def test_an_empty_installation_leads_to_the_first_steps(signed_in):
    assert "Try the demo" in signed_in.get("/").text
    page = signed_in.post(reverse("project-new"), {"name": "Assets <b>"}, follow=True).text
    assert "Three steps to a coded file" in page and "Assets &lt;b&gt;" in page


def test_only_a_rubricator_of_ones_own_can_be_chosen(signed_in, user):
    own, foreign = make_rubricator(owner=user), make_rubricator(owner=make_user("other"))
    signed_in.post(reverse("project-new"), {"name": "Foreign", "rubricator": foreign.pk})
    page = signed_in.post(reverse("project-new"), {"name": "Own", "rubricator": own.pk}, follow=True).text
    assert [project.rubricator for project in Project.objects.all()] == [own]
    assert "7 codes" in page and "training a model in the background" in page


def test_it_always_says_what_comes_next(signed_in, user, run_jobs):
    project = office(user)
    assert "Keta is coding your names" in overview(signed_in, project)
    cancel(jobs_under_way(project).get())
    assert "Code them now" in overview(signed_in, project)
    signed_in.post(reverse("model-train", args=[project.pk]))
    run_jobs()
    page = overview(signed_in, project)
    assert "4 names need a look" in page and "83% of rows are settled" in page and "cancelled" not in page
    assert "83% of 24 rows settled" in signed_in.get("/").text


@pytest.mark.parametrize(
    ("labels", "step"),
    [([], "Every row is settled"), ([(PLAIN[0], "1.1"), (PLAIN[0], "1.2")], "1 name has labels in dispute")],
)
def test_the_last_steps(signed_in, user, run_jobs, labels, step):
    project = office(user, names=PLAIN)
    run_jobs()
    add_examples(project, labels)
    assert step in overview(signed_in, project)


def test_a_viewer_is_offered_only_the_download(client, user, run_jobs):
    project = office(user)
    run_jobs()
    client.force_login(add_member(project, "viewer", Role.VIEWER))
    page = overview(client, project)
    assert "Download with codes" in page and "Start reviewing" not in page
