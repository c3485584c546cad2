import threading
from datetime import timedelta

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from annotation.accounts.setup import setup_key
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.queue import enqueue
from annotation.projects.invitations import invite
from annotation.projects.models import Role
from tests.builders import make_project, make_user
from tests.conftest import PASSWORD


def test_the_first_administrator_signs_out_and_in_and_makes_a_token(visitor):
    visitor.goto(f"/setup/{setup_key()}/")
    visitor.get_by_label("Username").fill("olga")
    visitor.get_by_label("Password", exact=True).fill(PASSWORD)
    visitor.get_by_label("Password again").fill(PASSWORD)
    visitor.get_by_role("button", name="Create the account").click()
    visitor.get_by_role("button", name="Sign out").click()
    visitor.get_by_label("Username").fill("olga")
    visitor.get_by_label("Password").fill(PASSWORD)
    visitor.get_by_role("button", name="Sign in").click()
    visitor.get_by_role("link", name="olga").click()
    visitor.get_by_label("What the token is for").fill("Nightly import")
    visitor.get_by_role("button", name="Create a token").click()
    assert visitor.get_by_label("Copy the token now").input_value().startswith("keta_")


@pytest.fixture
def may_finish(worker_thread):
    """A kind of job that stays half done until the event is set."""
    event = threading.Event()

    @job_kind("half", title="Waiting")
    def half(run):
        while not event.wait(0.05):
            run.progress(0.5, "Half way")

    yield event
    event.set()
    del KINDS["half"]


def test_a_job_shows_its_progress_and_can_be_cancelled_and_tried_again(page, user, may_finish):
    page.goto(f"/jobs/{enqueue(KINDS['half'], by=user).pk}/")
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "50")
    page.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_text("Half way")).to_be_visible()
    may_finish.set()
    expect(page.get_by_text("Done", exact=True)).to_be_visible()


def test_the_end_of_a_job_does_not_take_away_what_is_being_pasted(page, user, may_finish):
    project = make_project(user)
    job = enqueue(KINDS["half"], by=user, project_id=project.pk)
    page.goto(f"/projects/{project.pk}/")
    expect(page.locator("[data-job=half]")).to_be_visible()
    page.get_by_text("Paste instead").last.click()
    pasted = page.locator("textarea").last
    pasted.fill("Стол")
    may_finish.set()
    for _ in range(2):
        with page.expect_response(
            lambda answer: f"/jobs/{job.pk}/" in answer.url and "hx-refresh" in answer.headers
        ):
            pass
    expect(pasted).to_have_value("Стол")
    pasted.fill("")
    expect(page.locator("[data-job=half]")).to_have_count(0)


def posts_of(page):
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    return posts


def test_a_double_click_makes_one_link_even_if_its_second_half_falls_on_the_next_page(page, user):
    project = make_project(user)
    page.goto(reverse("members", args=[project.pk]))
    posts, button = posts_of(page), page.get_by_role("button", name="Make a link")
    button.dblclick()
    expect(page.locator("#invitation-link")).to_be_visible()
    button.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.reload()
    assert len(posts) == project.invitations.count() == 1
    button.click()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(2)


def test_pressing_join_again_while_the_answer_is_on_its_way_joins_once(page):
    project = make_project(manager := make_user())
    page.goto(f"/join/{invite(project, Role.EXPERT, by=manager)[1]}/")
    sent = page.get_by_role("button", name="Join as").evaluate(
        """(button) => {
          let sent = 0;
          addEventListener("submit", (event) => (sent += !event.defaultPrevented));
          button.click();
          button.click();
          return sent;
        }"""
    )
    page.wait_for_url(f"/projects/{project.pk}/")
    assert sent == 1


def test_times_are_shown_in_the_browsers_zone(page, user):
    job = enqueue(KINDS["prune-jobs"], by=user)
    page.context.new_cdp_session(page).send("Emulation.setTimezoneOverride", {"timezoneId": "Europe/Moscow"})
    page.goto("/")
    page.goto("/jobs/")
    expect(page.get_by_text(f"{job.created_at + timedelta(hours=3):%H:%M} MSK")).to_be_visible()
