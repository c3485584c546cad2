from playwright.sync_api import expect

from annotation.training.versions.schedule import bring_up_to_date
from tests.builders import add_names, case_of, make_project
from tests.encoders import CODES, recommend, save_encoder


def test_one_click_on_the_overview_switches_it_on(page, user, tmp_path, monkeypatch):
    recommend(save_encoder(tmp_path / "tiny"), monkeypatch)
    project = make_project(user, codes=CODES, language="en")
    add_names(project, ["Divan", "Lorry"])
    bring_up_to_date(project)
    page.goto(f"/projects/{project.pk}/")
    page.get_by_role("button", name="Download 24 MB and switch on").click(timeout=60_000)
    expect(page.get_by_text("There are too few labels to measure its gain.")).to_be_visible(timeout=30_000)
    expect(page.locator("[data-job]")).to_have_count(0)
    assert case_of(project, "Lorry").code.code == "3"
    page.get_by_role("button", name="Switch off").click()
    expect(page.get_by_role("heading", name="The encoder is off")).to_be_visible()
