import pytest
from django.urls import reverse

from annotation.dictionaries.drafts import insert_entries
from annotation.dictionaries.models import StoredDictionary
from annotation.labels.undo import undo
from annotation.review.code_search import find_codes
from annotation.rubricators.edits import describe_code, set_retired
from annotation.rubricators.trees import tree_of
from annotation.training.versions.schedule import bring_up_to_date
from classifier.dictionary import Entry, Kind
from tests.builders import add_examples, code_of, make_project


def found(office, query):
    code_of = tree_of(office.project.rubricator).code_of
    return [(code_of[each.code_id], each.names) for each in find_codes(office.project, query)]


@pytest.mark.parametrize(
    ("query", "code"), [("столов", "1.1"), ("пирнтеры", "2.2"), ("2.", "2"), ("1.3", "1.3")]
)
def test_by_the_rubricator(office, query, code):
    assert found(office, query)[0][0] == code


@pytest.mark.parametrize("query", ["тумбы", "выкатной тумбе", "тум", "тмуба"])
def test_by_an_earlier_decision_until_it_is_undone(office, query):
    office.names("Тумба выкатная")
    assert found(office, query) == []
    action = office.decide("Тумба выкатная", "1.3")
    assert found(office, query) == [("1.3", ["Тумба выкатная"])]
    undo(action, by=office.anna)
    assert found(office, query) == []


def test_another_projects_decisions_stay_its_own(office):
    other = make_project(office.manager, "Other")
    other.rubricator = office.project.rubricator
    other.save()
    add_examples(other, [("Тумба секретная", "1.3")])
    assert found(office, "тумба") == []


THINGS = [("1", "Скрипки", None), ("2", "Изделия канцелярские", None), ("3", "Устройства печатающие", None)]


@pytest.fixture
def shop(user):
    return make_project(user, "Shop", THINGS)


def reasons(project, query, **options):
    code_of = project.tree().code_of
    return [(code_of[each.code_id], each.reason) for each in find_codes(project, query, **options)]


def train(project, run_jobs):
    bring_up_to_date(project)
    run_jobs()


def test_a_typo_is_marked_and_follows_what_the_project_knows(shop, run_jobs):
    assert reasons(shop, "скрепки") == [("1", "typo")]
    add_examples(shop, [("Скрепки 28 мм", "2")])
    train(shop, run_jobs)
    assert reasons(shop, "скрепки") == [("2", "words"), ("1", "typo"), ("3", "model")]
    assert reasons(shop, "скрипки")[:2] == [("1", "words"), ("2", "typo")]


def test_by_what_the_notes_include_and_not_what_they_exclude(shop, user):
    notes = "Включает:\n- степлеры\nНе включает:\n- флешки"
    describe_code(code_of(shop, "2"), title="Изделия канцелярские", notes=notes, by=user)
    shop.refresh_from_db()
    assert (reasons(shop, "степлер"), reasons(shop, "флешка")) == ([("2", "words")], [])


@pytest.mark.parametrize("query", ["МФУ", "принтеры"])
def test_by_a_saved_dictionary_without_training(shop, query):
    dictionary = StoredDictionary.objects.create(name="Words", revision=1)
    entries = [
        Entry(Kind.ABBREVIATION, "МФУ", ("печатающее устройство",)),
        Entry(Kind.EXPLANATORY, "принтер", broader=("печатающее устройство",)),
    ]
    insert_entries(dictionary, entries, added_in=1)
    insert_entries(dictionary, [Entry(Kind.ABBREVIATION, "МФУ", ("скрипка",))])
    assert reasons(shop, query) == []
    shop.dictionaries.add(dictionary)
    assert reasons(shop, query) == [("3", "dictionary")]


def test_by_the_advisers_descriptions(shop, run_jobs):
    train(shop, run_jobs)
    found = find_codes(shop, "дырокол", descriptions=["канцелярское изделие"])[0]
    assert found == (code_of(shop, "2").pk, [], "adviser", "канцелярское изделие")


def test_the_model_answers_where_words_fail_but_not_with_a_retired_code(shop, user, run_jobs):
    train(shop, run_jobs)
    assert reasons(shop, "спецканцелярия", ask_model=False) == []
    assert reasons(shop, "спецканцелярия")[0] == ("2", "model")
    set_retired(code_of(shop, "2"), True, by=user)
    shop.refresh_from_db()
    assert "2" not in dict(reasons(shop, "спецканцелярия"))


def test_the_desk_marks_a_typo_and_an_audit_hides_the_models_guesses(shop, user, client, run_jobs):
    train(shop, run_jobs)
    client.force_login(user)
    desk, audit = (
        client.get(reverse(route, args=[shop.pk]), {"q": "скрепки"}).text
        for route in ("code-search", "audit-search")
    )
    assert "Similar spelling" in desk
    assert "only guesses" in desk
    assert "only guesses" not in client.get(reverse("code-search", args=[shop.pk]), {"q": "скрипки"}).text
    assert "печатающие" in desk
    assert "Скрипки" in audit
    assert "печатающие" not in audit
