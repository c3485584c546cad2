import pytest

from tests.annotation.imports.test_column_keys import KEY, NAMES
from tests.browser.test_main_job import choose_file
from tests.builders import case_of, make_project
from tests.classifier.office import as_csv, purchases
from tests.workbooks.samples import save_text

expect = pytest.importorskip("playwright.sync_api").expect


def test_from_the_preview_to_the_desk(page, user, tmp_path):
    project = make_project(user, precision=0.999)
    page.goto(f"/projects/{project.pk}/files/")
    choose_file(page, "File of coded examples", save_text(tmp_path / "examples.csv", as_csv(purchases(300))))
    page.get_by_role("checkbox", name="Поставщик").click()
    expect(page.locator("th.used", has_text="Context")).to_be_visible()
    page.get_by_role("button", name="Import 300 rows").click()
    page.wait_for_url(f"**/projects/{project.pk}/")
    page.get_by_role("link", name="Files", exact=True).click()
    choose_file(
        page,
        "File of names to code",
        save_text(tmp_path / "names.csv", as_csv(purchases(89, 1), coded=False) + "\nИзделие,Новый,5"),
    )
    expect(page.get_by_role("checkbox", name="Поставщик")).to_be_checked()
    page.get_by_role("button", name="Import 90 rows").click()
    page.wait_for_url(f"**/projects/{project.pk}/")

    page.get_by_role("link", name="Context").click()
    page.get_by_role("button", name="Find the columns that help").click()
    expect(page.get_by_role("row", name="Комната")).to_contain_text("does not help")
    expect(page.locator("[data-job]")).to_have_count(0)

    page.goto(f"/projects/{project.pk}/review/?case={case_of(project, 'Изделие').pk}")
    groups = page.locator(".row-groups button")
    expect(groups.first).to_contain_text("Поставщик:")
    expect(page.get_by_text("Context that weighed").first).to_be_visible()
    before, second = groups.count(), groups.nth(1).locator(".code").inner_text()
    page.keyboard.press("x")
    expect(groups.nth(1)).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#answer .option").first).to_contain_text(second)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Rows decided apart")).to_be_visible()
    expect(groups.filter(has_text=second)).to_have_count(0)
    page.keyboard.press("u")
    expect(groups).to_have_count(before)
    page.keyboard.press("x")
    expect(groups.nth(1)).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("e")
    expect(page.get_by_label("Column").last).to_have_value("Поставщик")


def test_a_key_on_the_page_of_unlisted_codes(page, user, tmp_path):
    project = make_project(user)
    page.goto(f"/projects/{project.pk}/files/")
    choose_file(page, "File of coded examples", save_text(tmp_path / "old.csv", NAMES))
    page.get_by_role("button", name="Import 4 rows").click()
    page.get_by_label("Add the transition key").set_input_files(save_text(tmp_path / "key.csv", KEY))
    page.get_by_role("button", name="Add the key").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Машины счетные").first).to_be_visible()
    expect(page.get_by_label("What to do with 160")).to_contain_text("by the transition key")
    page.get_by_role("button", name="Map those with one successor").click()
    expect(page.get_by_role("row", name="140")).to_contain_text("→ 2.1")
