import numpy as np
import pytest
from scipy import sparse

from annotation.labels.undo import undo
from annotation.review.bulk import apply_to_ticked
from annotation.training.predictions.explanations import explain
from annotation.training.predictions.project_model import ProjectModel
from annotation.training.predictions.suggestions import suggest
from classifier.corrections import agreement, blended
from classifier.likeness import Likeness, closest
from classifier.methods.base import Ranking
from tests.annotation.training.office import give, standing
from tests.builders import case_of


def ranking(positions, probabilities):
    return Ranking(np.array([positions]), np.array([probabilities]))


@pytest.mark.parametrize(
    ("first", "second", "shared"),
    [
        (([1, 2], [0.9, 0.1]), ([3, 4], [0.9, 0.1]), 0),
        (([1, 2], [0.6, 0.4]), ([2, 1], [0.7, 0.3]), 0.7),
        (([1, -1], [0.1, 0]), ([2, -1], [0.2, 0]), 0.8),
    ],
)
def test_agreement_is_the_shared_probability(first, second, shared):
    assert agreement(ranking(*first), ranking(*second)) == pytest.approx([shared])


def test_blending_adds_up_a_code_that_is_named_twice():
    # The pull of 0.5 moves 0.45; code 2 gets 0.55 × 0.3 + 0.45 / 2.
    result = blended(
        ranking([1, 2, -1, -1], [0.6, 0.3, 0, 0]), np.array([[2, 7, 9]]), np.array([[0.5, 0.5, 0]])
    )
    assert result.positions.tolist() == [[2, 1, 7, -1]]
    assert result.probabilities[0] == pytest.approx([0.39, 0.33, 0.225, 0])


def test_closest_keeps_the_best_of_each_row():
    columns, values = closest(sparse.csr_array([[0.3, 0.9, 0.5], [0, 0.1, 0], [0, 0, 0.4]]), 2)
    assert columns.tolist() == [[1, 2], [-1, -1], [2, -1]]
    assert values.tolist() == [[0.9, 0.5], [0, 0], [0.4, 0]]


def test_likeness_ignores_word_forms_and_makes_little_of_numbers():
    vectors = Likeness("ru", []).vectors(["Стул тип 1", "стулья типа 2", "Стул тип 2", "Шкаф 1", "!!!"])
    likeness = (vectors @ vectors.T).toarray()[0]
    assert likeness[2] > 0.95 and likeness[3] < 0.1 and likeness[4] == 0
    same = Likeness("ru", []).vectors(["Столы белые", "стол белый"])
    assert (same @ same.T).toarray()[0, 1] == pytest.approx(1)


def test_a_decision_changes_suggestions_at_once(project, user):
    give(project, "Пуфик мягкий", "1", user)
    identical, similar, unrelated = suggest(project, ["ПУФИК  мягкий", "Пуфик мягкий синий", "Стол желтый"])
    assert (identical.status, identical.code) == ("decided", "1")
    assert (similar.status, similar.code) == ("review", "1")
    assert (unrelated.status, unrelated.code) == ("auto", "1.1")
    assert explain(project, "Пуфик мягкий синий", "1").precedents[0].text == "Пуфик мягкий"


def test_stored_cases_follow_a_decision_and_its_undoing(project, user, run_jobs, committing):
    before = case_of(project, "Пуфик мягкий круглый").suggestions
    with committing():
        action = give(project, "Пуфик мягкий", "1", user)
    run_jobs()
    assert standing(project, "Пуфик мягкий круглый") == ("review", "1")
    assert case_of(project, "Пуфик мягкий круглый").predictions.latest("id").corrected
    assert project.model_versions.count() == 1
    with committing():
        undo(action, by=user)
    run_jobs()
    assert case_of(project, "Пуфик мягкий круглый").suggestions == before


def test_accepting_a_prediction_has_no_other_name_coded_again(
    project, user, run_jobs, committing, monkeypatch
):
    asked, propose = [], ProjectModel.propose
    monkeypatch.setattr(ProjectModel, "propose", lambda *given: asked.extend(given[1]) or propose(*given))
    with committing():
        outcome = apply_to_ticked(project, {case_of(project, "Пуфик мягкий").pk: None}, None, by=user)
    run_jobs()
    with committing():
        undo(outcome.action, by=user)
    run_jobs()
    assert asked == ["Пуфик мягкий"]


def test_a_correction_takes_auto_from_a_look_alike_but_not_from_what_shares_an_adjective(project, user):
    give(project, "Стол желтый", "1.3", user)
    alike, other = suggest(project, ["Стол желтый 2", "Ноутбук желтый"])
    assert (alike.status, alike.code) == ("review", "1.3")
    assert (other.status, other.code) == ("auto", "2.1")
