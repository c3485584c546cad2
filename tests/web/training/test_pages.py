from io import BytesIO

import pytest
from django.urls import reverse

import classifier
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from annotation.web.templatetags.explanations import weighted_pieces
from classifier.explanation import Explanation, WeightedWord
from tests.annotation.training.office import EXAMPLES, office
from tests.builders import add_examples, make_project


def tried(client, project, text):
    return client.post(reverse("try-name", args=[project.pk]), {"text": text}, HTTP_HX_REQUEST="true")


def test_trying_a_name_shows_its_code_and_why(signed_in, user, run_jobs):
    project = office(user)
    run_jobs()
    page = tried(signed_in, project, "Ноутбук <b>розовый</b>\0").text
    assert "Would be coded automatically" in page and "Ноутбуки" in page and "% alike" in page
    assert ">Ноутбук</mark>" in page and "<b>" not in page
    assert "Known from labels" in tried(signed_in, project, "стол  БЕЛЫЙ").text
    assert "Would go to review" in tried(signed_in, project, "?!").text
    assert tried(signed_in, project, " ").text == ""
    assert "at most" in tried(signed_in, project, "я" * 100_001).text


def test_trying_with_no_model_says_so(signed_in, user):
    assert "no model yet" in tried(signed_in, make_project(user), "Стол").text


def test_pieces_keep_the_whole_text_even_if_words_overlap():
    words = [WeightedWord("oak", 0, 3, -0.5), WeightedWord("desk", 4, 8, 1), WeightedWord("sk", 6, 8, 0.9)]
    pieces = weighted_pieces(Explanation("1", words=words), "oak desk 2")
    assert [(piece.text, piece.level) for piece in pieces if piece.text] == [
        ("oak", 2),
        (" ", 0),
        ("desk", 3),
        (" 2", 0),
    ]


def test_an_earlier_version_is_restored_and_its_file_serves_the_library(signed_in, user, run_jobs):
    project = office(user)
    run_jobs()
    add_examples(project, [("Тумба", "1.3")])
    assert "Train now" in signed_in.get(reverse("models", args=[project.pk])).text
    bring_up_to_date(project)
    run_jobs()
    page = signed_in.post(reverse("model-activate", args=[project.pk, 1]), follow=True).text
    assert active_version(project).number == 1 and "Nothing new to learn from" in page
    file = signed_in.get(reverse("model-file", args=[project.pk, 2])).getvalue()
    assert classifier.load(BytesIO(file)).classify(["Тумба"])[0].code == "1.3"


@pytest.mark.parametrize(
    ("method", "in_report", "in_explanation"),
    [
        ("lexicon:generations=5", "Fitness by generation", "Weight of positive words"),
        ("kelm", " chosen", "Words that weighed most"),
        ("stylometry", "Features", "Traits of style"),
    ],
)
def test_each_method_shows_its_own_report(signed_in, user, run_jobs, method, in_report, in_explanation):
    project = office(user, names=[], examples=EXAMPLES[:48], method=method)
    run_jobs()
    assert in_report in signed_in.get(reverse("model", args=[project.pk, 1])).text
    assert in_explanation in tried(signed_in, project, "Стол розовый").text
