"""An accountant's job, from the upload to signed papers, with no step in a spreadsheet."""

import io
import re
from itertools import count

import openpyxl
import pytest
from django.urls import reverse

from annotation.labels.models import Case
from tests.annotation.imports.steps import cells, file_of
from tests.browser.test_main_job import choose_file

expect = pytest.importorskip("playwright.sync_api").expect

RUBRICATOR = """code,parent,title,depreciation group
10,,Furniture,4
10.1,10,Desks,
10.2,10,Chairs,
10.3,10,Cabinets and safes,3;5;7
20,,Computers,2
20.1,20,Laptops,
"""
KINDS = ["white", "grey", "new", "large", "small", "office", "old", "black"]
THINGS = {"Desk": ("10.1", 4), "Chair": ("10.2", 4), "Cabinet": ("10.3", 5), "Laptop": ("20.1", 2)}
ASSETS = [
    *([f"{thing} {kind}", code, group, 100.25] for thing, (code, group) in THINGS.items() for kind in KINDS),
    ["Laptop stand", None, 4, 70],
    ["Cabinet fireproof", "10.3", 6, 5000],
    ["Desk walnut", "10.1", 9, 900],
]
REGISTER = [
    ["Inventory number", "Name", "Code", "Useful life group", "Amount"],
    *([f"INV-{number}", *row] for number, row in enumerate(ASSETS, 1)),
    [None, "Total", None, None, 9178],
]


def saved(page, tmp_path, role, name):
    with page.expect_download() as download:
        page.get_by_role(role, name=name, exact=True).click()
    download.value.save_as(tmp_path / "saved.xlsx")
    return (tmp_path / "saved.xlsx").read_bytes()


def open_summary(page):
    page.get_by_role("link", name="Papers", exact=True).click()
    expect(page.get_by_role("heading", name="How the rows were settled")).to_be_visible()
    expect(page.locator("[data-job]")).to_have_count(0)


def check_the_sample(page):
    """Each name gets the code of its first word. The page that follows the last has no name."""
    for checked in count():
        expect(
            page.get_by_text(re.compile(f"Names checked: {checked} of|Confidence interval", re.I))
        ).to_be_visible()
        page.wait_for_load_state()
        if not page.locator(".audited").count():
            return
        name = page.locator(".audited").inner_text()
        code = "10.1" if name == "Laptop stand" else THINGS[name.split()[0]][0]
        page.get_by_role("searchbox").fill(code)
        expect(page.locator("#found ul")).to_have_attribute("data-query", code)
        page.keyboard.press("Enter")


def test_from_the_upload_to_signed_papers(page, tmp_path):
    (tmp_path / "codes.csv").write_text(RUBRICATOR)
    (tmp_path / "assets.xlsx").write_bytes(file_of(REGISTER).read())
    page.goto("/projects/new/")
    page.locator("[name=name]").fill("Assets")
    page.keyboard.press("Enter")
    choose_file(page, "File of the rubricator", tmp_path / "codes.csv")
    page.get_by_role("button", name="Import", exact=True).click()
    choose_file(page, "File of names to code", tmp_path / "assets.xlsx")
    page.get_by_label("have me check the doubtful ones").check()
    page.get_by_role("button", name="Import 35 rows").click()
    expect(page.get_by_role("heading", name="1 name needs a look")).to_be_visible()
    expect(page.locator("[data-job]")).to_have_count(0)
    expect(page.get_by_text("97% settled")).to_be_visible()

    page.get_by_role("button", name="Check the codes against it").click()
    expect(page.get_by_text("Equals the file's own total")).to_be_visible()
    page.get_by_role("link", name="Start reviewing").click()
    options = page.locator("[data-option]:visible")
    expect(options.filter(has_text="20.1").locator("[data-agreement]")).to_contain_text("✗")
    options.filter(has_text="✓").filter(has_text="10.1").click()
    expect(options).to_have_count(0)

    open_summary(page)
    page.get_by_role("link", name="Choose the values").click()
    page.get_by_role("radiogroup", name="Cabinet fireproof").get_by_label("7").check()
    page.get_by_role("button", name="Save the choices").click()
    open_summary(page)
    page.get_by_role("row", name="Differs from the file").get_by_role("link", name="5,900.00").click()
    expect(page.get_by_text("taken from 10 above it")).to_be_visible()
    expect(page.locator("tbody").last.locator("tr")).to_contain_text(["Cabinet fireproof", "Desk walnut"])

    open_summary(page)
    page.get_by_role("link", name="Check a sample of the rows").click()
    page.get_by_label("Rows to check").fill("20")
    page.get_by_role("button", name="Draw the sample").click()
    check_the_sample(page)
    open_summary(page)
    expect(page.get_by_text("of all rows; 95% interval")).to_be_visible()

    open_summary(page)
    page.get_by_role("button", name="Sign off").click()
    page.get_by_label("A note for the record").fill("Year end")
    page.get_by_role("button", name="Sign the file off").click()
    expect(page.get_by_role("heading", name="Signed off by")).to_be_visible()
    reasons = cells(saved(page, tmp_path, "link", "The reasons"))
    assert [row[12:] for row in reasons if row[3] == "Cabinet fireproof"] == [
        ["INV-34", 5000, "10.3", "7", "6"]
    ]
    summary = openpyxl.load_workbook(io.BytesIO(saved(page, tmp_path, "button", "The summary")))
    assert ("Amount", 9178) in [row[:2] for row in summary["Summary"].values]

    open_summary(page)
    page.get_by_role("link", name="The coded file").click()
    page.get_by_label("In words, for people").check()
    coded = cells(saved(page, tmp_path, "button", "Download"))
    assert coded[0][8:11] == ["Keta: status", "Keta: alternatives", "Keta: depreciation group"]
    assert [(row[5], row[10]) for row in coded[-4:-1]] == [("10.1", "4"), ("10.3", "7"), ("10.1", "4")]

    walnut = Case.objects.get(text__name="Desk walnut")
    page.goto(f"{reverse('desk', args=[walnut.project_id])}?case={walnut.pk}")
    expect(page.get_by_text("Rows in signed files keep their codes: 1")).to_be_visible()
    page.keyboard.press("n")
    expect(options).to_have_count(0)
    page.get_by_role("link", name="Overview", exact=True).click()
    assert cells(saved(page, tmp_path, "button", "Download with codes")) == coded

    open_summary(page)
    page.get_by_role("button", name="Reopen", exact=True).click()
    page.get_by_label("Why is it reopened?").fill("The desk was sold")
    page.get_by_role("button", name="Reopen the file").click()
    expect(page.get_by_text("“The desk was sold”")).to_be_visible()
    expect(page.get_by_role("row", name="Has no code")).to_contain_text("900.00")

    page.get_by_role("button", name="Sign off").click()
    page.get_by_role("button", name="Sign the file off").click()
    expect(page.get_by_role("heading", name="Signed off by")).to_be_visible()
    page.get_by_role("link", name="Overview", exact=True).click()
    page.get_by_role("link", name="Start the next project").click()
    page.locator("[name=name]").fill("Next year")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Names that have labels already: 35")).to_be_visible()
