import pytest
from playwright.sync_api import expect

from tests.annotation.labels.office import Office
from tests.browser.test_review import open_desk, press, queue_up


@pytest.fixture
def office(user, transactional_db):
    office = Office(user)
    office.set(auto_retrain=False)
    queue_up(office, "Парта школьная", "Сейф", "Две парты")
    return office


def test_one_key_at_the_desk_starts_a_rule(page, office):
    expect(open_desk(page, office)).to_have_text("Парта школьная")
    press(page, "ArrowDown", "e")
    expect(page.get_by_label("Value")).to_have_value("парта")
    expect(page.get_by_label("Code", exact=True)).to_have_value("1.3")
    expect(page.locator("#reach")).to_contain_text("Две парты")
    press(page, "Enter")
    expect(page.locator("#name")).to_have_text("Сейф")

    page.get_by_role("link", name="Rules").click()
    expect(page.locator("tbody td.numeric").first).to_have_text("8")
    page.get_by_role("link", name="Rule 1").click()
    page.get_by_role("link", name="Edit").click()
    page.get_by_role("button", name="Add a condition").click()
    page.get_by_label("Test").last.select_option("not has")
    page.get_by_label("Value").last.fill("два")
    expect(page.locator("#reach")).not_to_contain_text("Две парты")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Rule changed")).to_be_visible()


def test_a_file_is_counted_before_it_is_imported(page, office):
    page.goto(f"/projects/{office.project.pk}/rules/import/")
    content = "test;value;action;code\nhas;сейф;give;2.1\n".encode()
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "r.csv", "mimeType": "text/csv", "buffer": content}
    )
    expect(page.locator("#plan dd")).to_have_text(["1", "1"])
    assert not office.project.rules.exists()
    page.get_by_role("button", name="Import rules").click()
    expect(page.get_by_role("link", name="Rule 1")).to_be_visible()
