"""The adviser in a real browser: consent, the job, and the desk's key."""

from django.utils import timezone
from playwright.sync_api import expect

from annotation.advisers.models import Consent
from annotation.jobs.models import Job
from annotation.projects.models import Membership, Role
from annotation.training.versions.schedule import bring_up_to_date
from tests.advised import office  # noqa: F401
from tests.builders import add_names, case_of


def ask(page):
    """Keta has no idea of these names, so the desk has opened the search."""
    expect(page.locator("#picker")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("d")


def test_from_consent_to_the_desk(transactional_db, office, user, page):  # noqa: F811
    project = office.project
    Membership.objects.create(project=project, user=user, role=Role.MANAGER)
    page.goto(f"/projects/{project.pk}/adviser/")
    page.get_by_role("link", name="sage").click()
    page.get_by_role("button", name="Agree, and start asking").click()
    expect(page.get_by_text("Passed")).to_be_visible()

    add_names(project, ["Лэптоп"] * 9)
    bring_up_to_date(project)
    while Job.objects.active().exists():
        page.wait_for_timeout(50)
    page.goto(f"/projects/{project.pk}/review/")
    expect(page.locator("#name")).to_have_text("Лэптоп")
    ask(page)
    expect(page.locator("#advice")).to_contain_text("Компьютеры портативные")
    expect(page.locator("#answer .option").first).to_contain_text("Компьютеры портативные")
    page.keyboard.press("/")
    expect(page.locator("#picker .option").first).to_contain_text("Компьютеры портативные")
    page.keyboard.press("Enter")
    expect(page.locator(".news")).to_contain_text("Last: Лэптоп")
    assert (case_of(project, "Лэптоп").state, case_of(project, "Лэптоп").code.code) == ("decided", "2.1")


def test_a_hung_adviser_does_not_hold_up_the_desk(transactional_db, office, user, page):  # noqa: F811
    Membership.objects.create(project=office.project, user=user, role=Role.EXPERT)
    Consent.objects.create(project=office.project, adviser=office.adviser, given_at=timezone.now(), cap=10**6)
    office.server.mishap = office.server.hang
    page.goto(f"/projects/{office.project.pk}/review/")
    name = page.locator("#name").inner_text()
    ask(page)
    expect(page.locator("#advice .busy")).to_be_visible()
    page.keyboard.press("1")
    expect(page.locator("#name")).not_to_have_text(name)
    following = page.locator("#name").inner_text()
    with page.expect_response(lambda response: "/adviser/cases/" in response.url):
        office.server.closing.set()
    page.wait_for_load_state("networkidle")
    assert (
        page.locator("#name").inner_text() == following
        and "Adviser:" not in page.locator("#advice").inner_text()
    )
    assert case_of(office.project, name).state == "decided"
