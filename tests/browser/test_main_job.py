import re

import pytest

from annotation.imports.demo import FILES
from tests.annotation.imports.steps import cells

expect = pytest.importorskip("playwright.sync_api").expect


def choose_file(page, label, path):
    """Without the file dialog nothing holds back the reload at a job's end, so this waits for it."""
    field = page.get_by_label(label)
    field.wait_for()
    expect(page.locator("[data-job]")).to_have_count(0)
    field.set_input_files(path)


def test_what_is_chosen_before_the_scripts_arrive_is_not_lost(page):
    page.goto("/projects/new/")
    page.locator("[name=name]").fill("Slow line")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Files", exact=True).click()
    choose_file(page, "File of names to code", FILES / "names.csv")
    page.get_by_label("Money").wait_for()

    held = []
    page.route("**/htmx*.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    page.get_by_label("Money").select_option("")
    expect(page.locator("th .badge", has_text="Money")).to_have_count(1)
    held[0].continue_()

    expect(page.locator("th .badge", has_text="Money")).to_have_count(0)


def test_from_the_first_page_to_a_coded_workbook_and_back(page, tmp_path):
    page.goto("/projects/new/")
    page.locator("[name=name]").fill("Office")
    page.keyboard.press("Enter")
    choose_file(page, "File of the rubricator", FILES / "rubricator.csv")
    page.get_by_label("Shape of the list").select_option("flat")
    expect(page.locator(".figure", has_text="At the top level")).to_contain_text("29")
    page.get_by_role("button", name="Undo my changes").click()
    expect(page.get_by_label("Shape of the list")).to_have_value("parents")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("29 codes imported")).to_be_visible()
    choose_file(page, "File of coded examples", FILES / "examples.csv")
    page.get_by_role("button", name="Import 570 rows").click()
    choose_file(page, "File of names to code", FILES / "names.csv")

    expect(page.get_by_label("Names", exact=True)).to_have_value("B")
    page.get_by_label("Money").select_option("")
    expect(page.locator("th .badge", has_text="Money")).to_have_count(0)
    page.get_by_role("button", name="Import 456 rows").click()
    expect(page.get_by_role("heading", name=re.compile("names need a look"))).to_be_visible()
    expect(page.locator("[data-job]")).to_have_count(0)

    page.get_by_role("link", name="Files", exact=True).click()
    page.get_by_role("link", name="Download with codes").click()
    page.get_by_label("useful_life_years").check()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "names-coded.xlsx"
    download.value.save_as(tmp_path / "coded.xlsx")
    header, *rows = cells((tmp_path / "coded.xlsx").read_bytes())
    assert header[4:] == [
        f"keta_{name}"
        for name in ("code", "title", "confidence", "status", "alternatives", "useful_life_years")
    ]
    assert [row[0] for row in rows] == [f"INV-{number:04}" for number in range(1, 457)]
    assert all(row[4] and row[9] for row in rows)
    assert {row[4] for row in rows if re.search("Огнетушитель|extinguisher", row[1])} == {"06.30"}

    page.get_by_role("link", name="Files", exact=True).click()
    choose_file(page, "File of names to code", tmp_path / "coded.xlsx")
    expect(page.get_by_text("has been coded by Keta before")).to_be_visible()
