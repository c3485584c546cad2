import pytest
from django.test import Client

from annotation.accounts.models import User
from annotation.accounts.tokens import find_token, issue_token
from annotation.accounts.users import set_access
from annotation.projects.invitations import invite
from annotation.projects.members import add_member
from annotation.projects.models import Role
from tests.builders import make_project, make_user
from tests.conftest import PASSWORD


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.mark.parametrize("ending", ["off and on", "off in the database, then on", "password"])
def test_old_sessions_tokens_and_links_never_work_again(signed_in, user, administrator, ending):
    token, link = issue_token(user, "old")[1], invite(make_project(user), Role.MANAGER, by=user)[1]
    office, others = client_of(administrator), issue_token(administrator, "other")[1]
    if ending == "password":
        office.post(f"/users/{user.pk}/password/", dict.fromkeys(["password", "repeat"], "a new long phrase"))
    else:
        if ending == "off and on":
            office.post(f"/users/{user.pk}/", {})
        else:
            User.objects.filter(pk=user.pk).update(is_active=False)
        office.post(f"/users/{user.pk}/", {"active": "on"})
    assert User.objects.get(pk=user.pk).is_active
    assert signed_in.get("/account/").status_code == 302
    assert find_token(token) is None
    assert Client().get(f"/join/{link}/").status_code == 404
    assert office.get("/account/").status_code == 200
    assert find_token(others)


def test_an_administrator_who_resets_their_own_password_stays_signed_in(administrator):
    office = client_of(administrator)
    office.post(
        f"/users/{administrator.pk}/password/", dict.fromkeys(["password", "repeat"], "a long phrase")
    )
    assert office.get("/account/").status_code == 200


def test_a_demoted_administrators_links_work_only_where_they_still_manage(user, administrator):
    demoted = make_user("demoted", is_staff=True)
    foreign, own = (invite(make_project(owner), Role.MANAGER, by=demoted)[1] for owner in (user, demoted))
    assert Client().get(f"/join/{foreign}/").status_code == 200
    set_access(demoted, administrator=False, active=True)
    assert client_of(demoted).post(f"/join/{foreign}/").status_code == 404
    assert Client().get(f"/join/{own}/").status_code == 200


@pytest.mark.parametrize(
    ("typed", "found"), [("ОЛЬГА", "Ольга"), ("Ivan", "Ivan"), ("ivan", "ivan"), ("IVAN", None)]
)
def test_case_matters_only_between_accounts_that_differ_in_nothing_else(client, user, typed, found):
    for name in ("Ольга", "Ivan", "ivan"):
        make_user(name)
    page = client.post("/sign-in/", {"username": typed, "password": PASSWORD}, follow=True)
    assert (page.context["user"].username or None) == found
    if found:
        assert add_member(make_project(user), typed, Role.VIEWER, by=user).user.username == found


def test_signing_in_on_the_way_to_signing_out_ends_on_the_first_page(client, user):
    page = client.post("/sign-in/?next=/sign-out/", {"username": "user", "password": PASSWORD}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"], page.context["user"]) == (200, "/", user)


def test_a_second_refused_password_is_explained_on_the_account_page(client, db):
    client.force_login(make_user("konstantinov"))
    form = {"current": PASSWORD, "password": "konstantinov1", "repeat": "konstantinov1"}
    address = "/account/password/"
    page = client.post(address, form, headers={"Referer": f"http://testserver{address}"}, follow=True)
    assert page.request["PATH_INFO"] == "/account/"
    assert "too similar" in page.text
