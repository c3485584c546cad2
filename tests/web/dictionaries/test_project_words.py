from unittest.mock import patch

import pytest
from django.urls import reverse
from django.utils import timezone

from annotation.dictionaries.drafts import add_entries
from annotation.dictionaries.revisions import save_changes
from annotation.labels.decisions import decide
from annotation.projects.models import Role
from annotation.vocabulary import closeness
from annotation.vocabulary.analysis import request_analysis
from annotation.vocabulary.closeness import estimated_decay
from annotation.vocabulary.proposals import open_proposals, reject_proposals
from annotation.vocabulary.usage import working_dictionary
from classifier.dictionary import Entry, Kind
from tests.builders import add_examples, add_member, add_names, case_of, code_of, make_project


@pytest.fixture
def project(administrator, client):
    client.force_login(administrator)
    return make_project(administrator, language="ru")


def post(client, name, project, **data):
    return client.post(reverse(name, args=[project.pk]), data)


def test_an_experts_entry_waits_for_a_manager(client, project, administrator):
    client.force_login(add_member(project, "expert", Role.EXPERT))
    post(client, "propose-entry", project, kind="synonym", word="лэптоп", synonyms="ноутбук")
    proposal = open_proposals(project).get()
    assert (
        post(client, "proposals-settle", project, action="accept", proposals=proposal.pk).status_code == 403
    )
    assert not project.dictionaries.exists()

    client.force_login(add_member(project, "manager", Role.MANAGER))
    assert "Proposed by expert" in client.get(reverse("proposals", args=[project.pk])).text
    post(client, "proposals-settle", project, action="accept", proposals=proposal.pk)
    assert project.dictionaries.get().entries.unsaved().get().synonyms == ["ноутбук"]
    assert not open_proposals(project).exists()


def test_analysis_proposes_an_abbreviation_until_it_is_rejected(client, project, administrator, run_jobs):
    makes = ["Canon", "Kyocera", "Xerox", "Brother", "Epson", "Ricoh"]
    add_examples(
        project,
        [(f"{name} {make}", "2.2") for make in makes for name in ("МФУ", "Многофункциональное устройство")]
        + [(f"Стол письменный {number}", "1.1") for number in range(12)],
    )
    add_names(project, [f"Фигулятор {number}" for number in range(5)])
    request_analysis(project, by=administrator)
    run_jobs()
    proposal = open_proposals(project).get(entry__kind="abbreviation")
    assert (proposal.entry["word"].lower(), proposal.evidence[0]["code"]) == ("мфу", "2.2")
    assert "фигулятор" in client.get(reverse("unknown-words", args=[project.pk])).text

    reject_proposals([proposal])
    request_analysis(project, by=administrator)
    run_jobs()
    assert not open_proposals(project).filter(entry__kind="abbreviation").exists()


def test_sentiment_words_are_picked_from_the_candidates(client, administrator, run_jobs):
    client.force_login(administrator)
    project = make_project(administrator, codes=[("good", "", None), ("bad", "", None)], language="ru")
    words = {"good": "прекрасный", "bad": "скучный"}
    add_examples(project, [(f"Фильм {n} {word}", code) for code, word in words.items() for n in range(12)])
    request_analysis(project, by=administrator)
    run_jobs()
    assert "скучный" in client.get(reverse("sentiment-words", args=[project.pk])).text
    post(client, "sentiment-pick", project, negative=["скучный", "непредложенный"])
    assert list(project.dictionaries.get().entries.values_list("word", "polarity")) == [
        ("скучный", "negative")
    ]


def test_ratings_give_the_decay(client, project, administrator):
    dictionary = working_dictionary(project, by=administrator)
    add_entries(
        dictionary, [Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",)), Entry(Kind.SYNONYM, "ноутбук", ("нетбук",))]
    )
    save_changes(dictionary, by=administrator)
    page = client.get(
        reverse("word", args=[project.pk]), {"word": "Лэптопов"}, headers={"HX-Request": "true"}
    )
    assert [close["word"] for close in page.context["found"]] == ["ноутбук", "нетбук"]

    # Two links of strength 1 give 1 / (1 + 1) undamped, so a rating of 0.25 means τ = 0.5.
    post(client, "word-rate", project, word="лэптоп", other="нетбук", closeness="0.25")
    assert estimated_decay(project) == pytest.approx(0.5)
    project.method = "thematic"
    project.save()
    post(client, "decay-adopt", project)
    project.refresh_from_db()
    assert project.method == "thematic:decay=0.5"


def test_close_words_are_found_anew_after_a_training_and_not_after_each_decision(project, administrator):
    def train(number):
        project.model_versions.create(number=number, labels_at=timezone.now())

    def labels_are_read():
        with patch.object(closeness, "training_examples", return_value=[]) as read:
            closeness.close_words(project, "стол")
        return read.called

    add_names(project, ["Стол"])
    train(1)
    assert labels_are_read()
    decide(case_of(project, "Стол"), code_of(project, "1.1"), by=administrator)
    assert not labels_are_read()
    train(2)
    assert labels_are_read()
    working_dictionary(project, by=administrator)
    assert labels_are_read()


def test_a_large_projects_close_words_are_found_by_a_job(
    client, project, administrator, run_jobs, monkeypatch
):
    def page():
        closeness._closeness_at.cache_clear()
        return client.get(
            reverse("word", args=[project.pk]), {"word": "лэптоп"}, headers={"HX-Request": "true"}
        )

    add_examples(project, [(f"Ноутбук игровой {number}", "2.1") for number in range(5)])
    dictionary = working_dictionary(project, by=administrator)
    add_entries(dictionary, [Entry(Kind.SYNONYM, "лэптоп", ("ноутбук",))])
    dictionary.entries.update(added_in=0)
    expected = page().context["found"]
    assert [close["word"] for close in expected] == ["ноутбук", "игровой"]

    monkeypatch.setattr(closeness, "READ_AT_ONCE", 0)
    with patch.object(closeness, "training_examples", side_effect=AssertionError):
        assert page().context["job"] == page().context["job"]
    run_jobs()
    with patch.object(closeness, "training_examples", side_effect=AssertionError):
        assert page().context["found"] == expected
