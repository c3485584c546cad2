import re
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from annotation.jobs.models import Job
from tests.annotation.audits.files import ALIKE
from tests.annotation.training.office import PLAIN, give, office
from tests.builders import case_of


def test_a_correction_shows_in_try_a_name_and_the_dashboard_is_drawn(page, user):
    project = office(user)
    page.goto(f"/projects/{project.pk}/")
    expect(page.get_by_role("heading", name="4 names need a look")).to_be_visible()
    expect(page.locator("[data-job]")).to_have_count(0)
    assert page.evaluate("() => Object.keys(Chart.instances).length") == 3
    give(project, "Пуфик мягкий", "1", user)
    page.get_by_label("Try a name").fill("Пуфик мягкий синий")
    expect(page.locator(".tried-codes li").first).to_contain_text("Мебель")
    expect(page.locator(".precedents li").first).to_contain_text("Пуфик мягкий")


def test_an_audit_by_keyboard(page, user):
    project = office(user, names=[PLAIN[0], PLAIN[4]] * 10)
    page.goto(f"/projects/{project.pk}/")
    expect(page.get_by_role("heading", name="Every row is settled")).to_be_visible()
    page.goto(f"/projects/{project.pk}/audits/")
    page.get_by_role("button", name="Draw the sample").click()
    for checked in range(2):
        expect(page.get_by_text(f"Names checked: {checked} of 2")).to_be_visible()
        page.wait_for_load_state()
        expect(page.get_by_role("searchbox")).to_be_focused()
        noun = page.locator(".audited").inner_text().split()[0]
        page.keyboard.type(noun)
        expect(page.locator("#found ul")).to_have_attribute("data-query", noun)
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name=re.compile("Target met"))).to_be_visible()


def test_a_job_ends_on_the_page_while_a_name_is_being_tried(page, user):
    project = office(user)
    page.goto(f"/projects/{project.pk}/")
    expect(page.get_by_role("heading", name="4 names need a look")).to_be_visible()
    expect(page.locator("[data-job]")).to_have_count(0)
    later = timezone.now() + timedelta(hours=1)
    job = Job.objects.create(kind="train", project_id=project.pk, state="running", lease_until=later)
    page.goto(f"/projects/{project.pk}/")
    page.get_by_label("Try a name").fill("Стол желтый")
    expect(page.locator("[data-job]")).to_have_count(1)
    job.delete()
    expect(page.locator("[data-job]")).to_have_count(0)
    expect(page.get_by_label("Try a name")).to_have_value("Стол желтый")
    expect(page.get_by_label("Try a name")).to_be_focused()
    expect(page.locator(".tried-codes li").first).to_contain_text("Столы")


def test_a_spot_check_comes_at_the_desk_and_counts_on_the_overview(page, user):
    project = office(user, names=ALIKE)
    page.goto(f"/projects/{project.pk}/")
    expect(page.locator(".estimate").first).to_contain_text("like the labelled ones, which prove")
    expect(page.locator("[data-job]")).to_have_count(0)
    for name in ALIKE[:9]:
        give(project, name, case_of(project, name).code.code, user)
    page.goto(reverse("desk", args=[project.pk]))
    expect(page.locator(".about")).to_contain_text("Spot check")
    expect(page.locator("#answer .option[aria-current]")).to_have_count(0)
    name = page.locator("#name").inner_text()
    page.keyboard.press("Enter")
    page.keyboard.press("2")
    expect(page.locator("#name", has_text=name)).to_have_count(0)
    page.goto(f"/projects/{project.pk}/audits/")
    expect(page.locator(".estimate").first).to_contain_text("Spot checks: 1.")
    page.context.add_cookies([{"name": "django_language", "value": "ru", "url": page.url}])
    page.reload()
    expect(page.locator(".estimate").first).to_contain_text("Выборочных проверок: 1.")
