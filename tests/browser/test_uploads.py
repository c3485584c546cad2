from io import BytesIO

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.annotation.imports.steps import bring_in, download, file_of, predict, rows_by_name, saved
from tests.builders import make_project


@pytest.fixture
def project(transactional_db, user):
    return make_project(user)


def choose(page, project, content):
    file = file_of(content)
    page.goto(f"/projects/{project.pk}/files/")
    chosen = {"name": file.name, "mimeType": "application/octet-stream", "buffer": file.read()}
    page.locator("input[type=file]").first.set_input_files(chosen)


@pytest.fixture
def january(project):
    return bring_in(project, "id,name\nA1,Стол\nA2,Стул\n", name="january.csv")


def test_a_file_with_earlier_ids_asks_and_the_replaced_one_offers_no_download(january, page, project):
    choose(page, project, "id,name\nA1,Шкаф\nA2,Стул\nA3,Сейф\n")
    expect(
        page.get_by_text("Rows replaced by another name: 1; by the same name: 1. Rows added: 1.")
    ).to_be_visible()
    page.get_by_text("This is a newer version").click()
    page.get_by_role("button", name="Import 3 rows").click()
    expect(page.get_by_text("3 rows imported")).to_be_visible()
    assert rows_by_name(project) == {"Шкаф": 1, "Стул": 1, "Сейф": 1}
    page.goto(f"/projects/{project.pk}/files/")
    row = page.get_by_role("row", name="january.csv")
    expect(row).to_contain_text("Replaced")
    expect(row.get_by_role("link", name="Download with codes")).to_have_count(0)


@pytest.fixture
def changed_back(project, january):
    predict(project, "Стол", "1.2")
    book = openpyxl.load_workbook(BytesIO(download(project, january)))
    book.active["C2"] = "1.1"
    bring_in(project, saved(book))
    book.active["C2"] = "1.2"
    return saved(book)


def test_the_preview_counts_the_changes_that_a_workbook_takes_back(changed_back, page, project):
    choose(page, project, changed_back)
    expect(page.get_by_text("Changes taken back: 1.")).to_be_visible()
    page.get_by_label("Keep them").check()
    page.get_by_role("button", name="Import 2 rows").click()
    expect(page.get_by_text("2 rows imported")).to_be_visible()
    assert project.cases.get(text__name="Стол").state == "decided"
