import pytest
from django.test import Client
from django.urls import reverse

from annotation.accounts.models import User
from annotation.projects.models import Role
from tests.builders import add_member, make_project, make_user

ACCOUNT = {"username": "newcomer", "password": "a long enough phrase", "repeat": "a long enough phrase"}


@pytest.fixture
def project(user):
    return make_project(user)


@pytest.fixture
def link(signed_in, project):
    made = signed_in.post(reverse("invitation-new", args=[project.pk]), {"role": Role.EXPERT}, follow=True)
    return made.context["link"]


def roles(project):
    return dict(project.memberships.values_list("user__username", "role"))


def test_a_link_is_shown_once(signed_in, project, link):
    assert "/join/" in link and link not in signed_in.get(reverse("members", args=[project.pk])).text


def test_a_newcomer_makes_an_account_and_the_link_is_spent(project, link):
    newcomer = Client()
    assert "Create an account and join" in newcomer.get(link).text
    assert newcomer.post(link, ACCOUNT, follow=True).context["project"] == project
    assert roles(project)["newcomer"] == Role.EXPERT
    assert Client().post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert User.objects.filter(is_staff=False).count() == 2


def test_a_taken_name_does_not_spend_the_link(project, link):
    assert "already an account" in Client().post(link, ACCOUNT | {"username": "USER"}).text
    assert project.invitations.count() == 1


def test_a_colleague_joins_only_by_pressing_the_button(project, link):
    colleague = Client()
    colleague.force_login(make_user("colleague"))
    colleague.get(link)
    assert "colleague" not in roles(project)
    colleague.post(link)
    assert roles(project)["colleague"] == Role.EXPERT


def test_members_are_added_and_changed_only_in_their_own_project(signed_in, project):
    other = make_project(make_user("other"))
    signed_in.post(reverse("member-add", args=[project.pk]), {"username": "other", "role": Role.VIEWER})
    membership = project.memberships.get(user__username="other")
    signed_in.post(reverse("member-role", args=[project.pk, membership.pk]), {"role": Role.ADJUDICATOR})
    assert roles(project)["other"] == Role.ADJUDICATOR
    foreign = add_member(other, "third", Role.EXPERT).memberships.get()
    assert signed_in.post(reverse("member-remove", args=[project.pk, foreign.pk])).status_code == 404


def test_a_form_sent_twice_makes_one_link_and_never_revives_it(signed_in, project):
    page = signed_in.get(reverse("members", args=[project.pk]))
    form = {"role": Role.EXPERT, "form_key": page.context["invitation_form"]["form_key"].value()}
    assert form["form_key"] in page.text

    def send():
        return signed_in.post(reverse("invitation-new", args=[project.pk]), form, follow=True).context["link"]

    link = send()
    assert (send(), project.invitations.count()) == (link, 1)
    signed_in.post(reverse("invitation-revoke", args=[project.pk, project.invitations.get().pk]))
    assert (Client().get(send()).status_code, Client().get(link).status_code) == (200, 404)


def test_a_repeated_join_leads_to_the_project(project, link):
    newcomer = Client()
    # The second press comes without the session that the first has made.
    for client in (newcomer, Client(), newcomer):
        assert client.post(link, ACCOUNT, follow=True).context["project"] == project
    assert Client().post(link, ACCOUNT | {"password": "a guess"}).status_code == 404
    project.memberships.filter(user__username="newcomer").delete()
    assert newcomer.post(link).status_code == 404
