import pytest

from annotation.labels.settlement import release_blind_answers
from annotation.projects.models import Role
from annotation.review.blind import agreement_of, blind_report, is_blind
from annotation.review.desk import answer
from annotation.review.history import histories
from annotation.review.queue import next_case


@pytest.fixture
def half_done(office):
    office.set(blind_share=1)
    office.names("Стол")
    office.predict("Стол", {"2.1": 0.4})
    answer(office.case("Стол"), office.code("1.1"), by=office.anna)
    return office


def test_the_first_answer_shows_nowhere(half_done):
    case = half_done.case("Стол")
    assert (half_done.standing("Стол"), half_done.lessons()) == (("review", "2.1"), {})
    events = histories(half_done.project, [case])[case.pk]
    assert [(event.kind, event.code) for event in events] == [
        ("label", None),
        ("prediction", half_done.code("2.1")),
    ]
    assert next_case(half_done.project, half_done.anna) is None
    assert next_case(half_done.project, half_done.boris) == case
    assert blind_report(half_done.project).waiting == 1


@pytest.mark.parametrize(("code", "state", "agreed"), [("1.1", "decided", 1), ("1.3", "collision", 0)])
def test_the_second_answer_settles_or_collides_even_a_managers(half_done, code, state, agreed):
    answer(half_done.case("Стол"), half_done.code(code), by=half_done.manager)
    assert half_done.standing("Стол") == (state, "1.1")
    ((first, second, agreement),) = blind_report(half_done.project).by_coders
    assert (first, second, agreement.texts, agreement.agreed) == ("anna", "user", 1, agreed)


def test_switching_it_off_lets_waiting_answers_count(half_done):
    half_done.set(blind_share=0)
    release_blind_answers(half_done.project)
    assert half_done.standing("Стол") == ("decided", "1.1")


def test_a_lone_expert_is_not_kept_waiting(office):
    office.set(blind_share=1)
    office.project.memberships.exclude(user=office.manager).update(role=Role.VIEWER)
    office.names("Стол")
    answer(office.case("Стол"), office.code("1.1"), by=office.manager)
    assert office.standing("Стол") == ("decided", "1.1")


def test_the_share_holds_on_a_short_run(office):
    office.set(blind_share=0.2)
    assert 19 <= sum(is_blind(office.project, case_id) for case_id in range(5000, 5100)) <= 21


def test_kappa():
    # 8 of 10 agree. Each code is half of the 20 answers, so chance is 0.5 and kappa 0.3 / 0.5.
    assert agreement_of([(1, 1)] * 4 + [(2, 2)] * 4 + [(1, 2), (2, 1)]) == (10, 8, pytest.approx(0.6))
    assert agreement_of([(1, 1)]).kappa is None
