from functools import partial
from importlib import import_module

import pytest
from django.apps import apps

from annotation.accounts.users import set_access
from annotation.labels.undo import last_action
from annotation.projects.lifecycle import set_archived
from annotation.projects.members import change_role, remove_member
from annotation.projects.models import Role
from annotation.review.blind import agreement_of, blind_report, is_blind
from annotation.review.bulk import apply_to_selection, take_back
from annotation.review.desk import answer
from annotation.review.history import histories
from annotation.review.queue import next_case
from annotation.review.selection import Selection
from annotation.training.settings import change_settings
from annotation.training.versions.inputs import inputs_of
from classifier.messages import InputError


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


def test_an_answer_that_counted_once_it_was_off_goes_on_counting(half_done):
    for share in (0, 0.1):
        change_settings(half_done.project, by=half_done.manager, blind_share=share)
        half_done.predict("Стол", {"2.2": 0.99}, sure=True)
        assert (half_done.standing("Стол"), half_done.lessons()) == (("decided", "1.1"), {("Стол", "1.1"): 1})
    take_back(last_action(half_done.project, half_done.anna), by=half_done.anna)
    assert half_done.lessons() == {}


def test_undoing_a_disagreement_does_not_raise_the_agreement(half_done):
    take_back(answer(half_done.case("Стол"), half_done.code("1.3"), by=half_done.boris), by=half_done.boris)
    assert blind_report(half_done.project).overall[:2] == (1, 0)
    answer(half_done.case("Стол"), half_done.code("1.1"), by=half_done.boris)
    assert blind_report(half_done.project).overall[:2] == (1, 0)


def test_a_slip_undone_before_the_second_answer_does_not_count(half_done):
    take_back(last_action(half_done.project, half_done.anna), by=half_done.anna)
    for coder in (half_done.anna, half_done.boris):
        answer(half_done.case("Стол"), half_done.code("1.3"), by=coder)
    assert blind_report(half_done.project).overall[:2] == (1, 1)


def test_the_first_coder_cannot_settle_the_name_another_way(half_done):
    case, code, anna = half_done.case("Стол"), half_done.code("1.1"), half_done.anna
    assert apply_to_selection(half_done.project, Selection(), code, by=anna).left_out == 1
    with pytest.raises(InputError, match="waits for a second person"):
        answer(case, code, by=anna, item_ids=[case.text.items.get().pk])
    assert half_done.standing("Стол") == ("review", "2.1")


def test_an_answer_counts_alone_once_nobody_can_give_the_second(half_done):
    remove_member(half_done.project.memberships.get(user=half_done.boris), by=half_done.manager)
    assert half_done.standing("Стол") == ("review", "2.1")
    set_access(half_done.manager, administrator=False, active=False)
    assert half_done.standing("Стол") == ("decided", "1.1")


@pytest.mark.parametrize(("coder", "state"), [("manager", "decided"), ("anna", "review")])
@pytest.mark.parametrize("leave", [remove_member, partial(change_role, role=Role.VIEWER)])
def test_when_one_of_two_coders_leaves_only_the_others_answers_are_stranded(office, leave, coder, state):
    office.set(blind_share=1)
    office.names("Стол")
    answer(office.case("Стол"), office.code("1.1"), by=getattr(office, coder))
    for user in (office.boris, office.anna):
        leave(office.project.memberships.get(user=user), by=office.manager)
    assert office.case("Стол").state == state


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


def test_an_adjudicator_cannot_rule_on_their_own_half_coded_name(office, signed_in):
    office.set(blind_share=1)
    office.names("Стол")
    answer(office.case("Стол"), office.code("1.1"), by=office.manager)
    address = f"/api/v1/projects/{office.project.pk}/cases/{office.case('Стол').pk}/ruling/"
    assert "waits for a second" in signed_in.post(address, {"codes": ["1.1"]}, "application/json").text
    assert office.case("Стол").state == "review"


@pytest.mark.parametrize("cause", ["the team has left", "it counted while the share was 0"])
def test_an_upgrade_releases_the_answers_that_the_first_release_stranded(half_done, run_jobs, cause):
    if cause == "the team has left":
        half_done.project.memberships.exclude(user=half_done.anna).update(role=Role.VIEWER)
    else:
        half_done.project.cases.update(first_coder=None, state="decided")
    import_module("annotation.review.migrations.0002_stranded_blind_answers").queue_releases(apps, None)
    run_jobs()
    assert (half_done.standing("Стол"), half_done.lessons()) == (("decided", "1.1"), {("Стол", "1.1"): 1})


def test_an_answer_stranded_in_the_archive_counts_once_the_project_is_restored(half_done):
    project, manager = half_done.project, half_done.manager
    set_archived(project, True, by=manager)
    for user in (half_done.boris, manager):
        set_access(user, administrator=False, active=False)
    assert half_done.standing("Стол") == ("review", "2.1")
    set_archived(project, False, by=manager)
    assert half_done.standing("Стол") == ("decided", "1.1")


def test_a_released_answer_calls_for_a_training(half_done):
    before = inputs_of(half_done.project)
    change_settings(half_done.project, by=half_done.manager, blind_share=0)
    assert inputs_of(half_done.project) != before
