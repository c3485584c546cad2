from dataclasses import replace

from django.urls import reverse
from playwright.sync_api import expect

from annotation.dictionaries.drafts import add_entries
from annotation.dictionaries.revisions import save_changes
from annotation.dictionaries.snapshots import plain_entries
from annotation.vocabulary.usage import working_dictionary
from classifier.dictionary import Entry, Kind, Polarity
from tests.builders import add_examples, add_names, case_of, make_project

EXAMPLES = [
    (f"{thing} {make}", code)
    for thing, code in [("Ноутбук", "2.1"), ("Принтер", "2.2"), ("Стол", "1.1")]
    for make in ("белый", "чёрный", "новый")
]


def code_after_training(page, project):
    """Saving leads to the overview, which shows the jobs until they end."""
    expect(page.get_by_text("Saved as revision").or_(page.get_by_text("Try a name")).first).to_be_visible()
    expect(page.locator("[data-job]")).to_have_count(0, timeout=90_000)
    return case_of(project, "Лэптоп серый").code.code


def test_a_synonym_is_edited_previewed_saved_and_restored(page, user):
    project = make_project(user, language="ru")
    add_examples(project, EXAMPLES)
    add_names(project, ["Лэптоп серый"])
    dictionary = working_dictionary(project, by=user)
    add_entries(dictionary, [Entry(Kind.SYNONYM, "лэптоп", ("принтер",))])
    save_changes(dictionary, by=user)

    page.goto(reverse("dictionary", args=[dictionary.pk]))
    page.get_by_role("button", name="Edit").click()
    editor = page.get_by_role("form", name="Edit the entry")
    editor.get_by_label("Means the same as").fill("ноутбук")
    editor.get_by_role("button", name="Apply").click()
    page.get_by_role("link", name="Preview and save").click()
    change = page.get_by_role("row").filter(has_text="Лэптоп серый")
    expect(change.get_by_role("cell")).to_have_text(
        ["Лэптоп серый", "2.2 Принтеры", "2.1 Ноутбуки"], timeout=90_000
    )

    page.get_by_role("button", name="Save and retrain").click()
    assert code_after_training(page, project) == "2.1"

    page.goto(reverse("dictionary-history", args=[dictionary.pk]))
    page.get_by_role("row").filter(has=page.get_by_role("link", name="Revision 1")).get_by_role(
        "button"
    ).click()
    assert code_after_training(page, project) == "2.2"


def test_an_edit_keeps_the_fields_that_its_form_hides(page, user):
    dictionary = working_dictionary(make_project(user), by=user)
    abbreviation = Entry(Kind.ABBREVIATION, "МФУ", ("принтер",), 0.5, "печатает\nи сканирует")
    sentiment = Entry(Kind.SENTIMENT, "очень", strength=2, polarity=Polarity.AMPLIFIER)
    add_entries(dictionary, [abbreviation, sentiment])
    page.goto(reverse("dictionary", args=[dictionary.pk]))
    for old, new in (("МФУ", "АМФУ"), ("очень", "весьма")):
        page.get_by_role("row").filter(has_text=old).get_by_role("button", name="Edit").click()
        editor = page.get_by_role("form", name="Edit the entry")
        editor.get_by_label("Word or phrase").fill(new)
        editor.get_by_role("button", name="Apply").click()
        expect(page.get_by_role("rowheader", name=new)).to_be_visible()
        page.wait_for_load_state()
    assert plain_entries(dictionary.entries.drafted()) == (
        replace(abbreviation, word="АМФУ"),
        replace(sentiment, word="весьма"),
    )


def test_a_file_is_previewed_and_its_columns_are_overruled(page, user):
    dictionary = working_dictionary(make_project(user), by=user)
    page.goto(reverse("dictionary", args=[dictionary.pk]))
    page.get_by_role("button", name="Import").first.click()
    page.get_by_label("Or paste entries").fill("Код;Раз;Полностью\nпк;41;компьютер\nибп;9;источник\nмфу;3;")
    page.get_by_role("dialog").get_by_role("button", name="Import").click()
    expect(page.get_by_text("Is row 1 a header")).to_be_visible(timeout=60_000)
    expect(page.get_by_role("row").filter(has_text="says nothing")).to_contain_text("мфу")
    page.get_by_label("Column C").select_option("expansion")
    expect(page.get_by_role("cell", name="Abbreviation", exact=True)).to_have_count(2, timeout=60_000)
    page.get_by_role("button", name="Import as shown").click()
    expect(page.get_by_role("link", name="Preview and save")).to_be_visible(timeout=60_000)
    assert plain_entries(dictionary.entries.all()) == (
        Entry(Kind.ABBREVIATION, "пк", ("компьютер",)),
        Entry(Kind.ABBREVIATION, "ибп", ("источник",)),
    )
