import pytest

from tests.browser.test_main_job import choose_file
from tests.builders import make_project
from tests.workbooks.samples import CASES, save_text

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def upload(page, user):
    def choose(path):
        page.goto(f"/projects/{make_project(user).pk}/")
        page.get_by_role("link", name="Files", exact=True).click()
        choose_file(page, "File of names to code", path)

    return choose


def test_rows_and_levels_are_changed_and_changed_back(page, upload):
    upload(CASES / "names-nested-report.xlsx")
    page.get_by_label("Leave out: 10").click()
    expect(page.get_by_role("button", name="Import 5 rows")).to_be_visible()
    page.get_by_label("Put back: 10").click()
    expect(page.get_by_role("button", name="Import 6 rows")).to_be_visible()
    page.get_by_label("Items' level").select_option("4")
    expect(page.locator("td.used", has_text="Склад № 1").first).to_be_visible()


def test_an_encoding_and_then_an_amount_are_asked(page, upload, tmp_path):
    upload(save_text(tmp_path / "names.csv", "name;amount\nDell laptop;1,234\nDell №5;500", "cp1251"))
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    page.get_by_label("Dell №5").click()
    expect(page.get_by_text("Which line reads right?")).to_have_count(0)
    page.get_by_label("A point parts the decimals").click()
    expect(page.get_by_role("button", name="Import 2 rows")).to_be_enabled()
