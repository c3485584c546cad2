import pytest
from django.template.loader import render_to_string

from annotation.audits.checks import answer_check
from annotation.audits.desk_checks import due_check
from annotation.audits.estimates import estimate_for
from annotation.imports.files.withdrawal import withdraw
from annotation.labels.undo import undo
from annotation.projects.models import Role
from annotation.training.predictions.suggestions import suggest, suggest_with_reason
from annotation.training.proofs import files_of
from annotation.training.settings import change_settings
from annotation.training.versions.schedule import bring_up_to_date
from classifier.proof.estimate import Share
from tests.annotation.audits.files import ALIKE, FOREIGN, autos, check_until_done
from tests.annotation.imports.steps import bring_in
from tests.annotation.training.office import give, office
from tests.builders import add_member, add_names, case_of, code_of
from tests.classifier.office import strangers


@pytest.fixture
def coded(user, run_jobs):
    def project_with(names):
        project = office(user, names=names, auto_retrain=False)
        run_jobs()
        return project

    return project_with


def estimate(project):
    return estimate_for(project, files_of(project).last())


def test_an_interval_that_tells_nothing_is_not_shown(coded):
    found = estimate(coded(ALIKE))
    vague = found._replace(rows=Share(0.5, 0.03, 0.97))
    shown, hidden = (render_to_string("audits/estimate.html", {"estimate": each}) for each in (found, vague))
    assert "of rows have the right code" in shown and "too early" not in shown
    assert "too early" in hidden and "50%" not in hidden


def test_each_file_has_its_own_proof(coded, run_jobs):
    project = coded(ALIKE)
    assert autos(project) > 250 and "like the labelled ones, which prove" in str(estimate(project).grounds)
    before = autos(project)
    add_names(project, [*FOREIGN, ALIKE[0]])
    bring_up_to_date(project)
    run_jobs()
    assert autos(project) == before and case_of(project, ALIKE[0]).state == "auto"
    assert "unlike" in str(estimate(project).grounds) and estimate(project).threshold is None
    assert [each.status for each in suggest(project, [ALIKE[0], FOREIGN[0]])] == ["auto", "review"]
    assert "unlike" in str(suggest_with_reason(project, [f"{name} б/у" for name in FOREIGN])[1])


def test_a_name_follows_the_next_file_when_its_first_is_withdrawn(coded, user, run_jobs):
    project = coded(())
    first = bring_in(project, "\n".join(["name", *ALIKE]))
    bring_in(project, "\n".join(["name", ALIKE[0], *FOREIGN]))
    bring_up_to_date(project)
    run_jobs()
    assert case_of(project, ALIKE[0]).state == "auto"
    withdraw(project, first, by=user)
    run_jobs()
    bring_up_to_date(project)
    run_jobs()
    assert autos(project) == 0


def test_checks_grant_auto_and_stop_and_a_higher_target_takes_it_back(coded, user, run_jobs):
    # Enough sure names that a proof spares three of them for each check.
    project = coded([f"{name} {size}" for name in ALIKE for size in "мл"] + strangers(1200))
    assert autos(project) == 0
    checks = check_until_done(project, user, run_jobs, most=150)
    assert len(checks) > 30 and due_check(project, user, idle=True) is None and autos(project) > 400
    assert "Spot checks of this file prove" in str(estimate(project).grounds)
    change_settings(project, by=user, precision=0.99)
    run_jobs()
    assert autos(project) == 0


def test_checks_withdraw_auto_until_they_are_undone(
    coded, user, run_jobs, django_capture_on_commit_callbacks
):
    project = coded(ALIKE)
    before = estimate(project).rows
    checks = check_until_done(project, user, run_jobs, lambda check: code_of(project, "1"), most=3)
    found = estimate(project)
    assert autos(project) == 0 and "too many errors" in str(found.grounds)
    assert found.rows.value < before.value and found.decisions > 0 and found.precision.value == 0
    with django_capture_on_commit_callbacks(execute=True):
        for check in checks:
            undo(check.action, by=user)
    run_jobs()
    assert autos(project) > 250 and estimate(project).checks == 0
    assert due_check(project, user) in checks


def test_one_comes_after_nine_answers_and_is_one_persons(coded, user):
    project = coded(FOREIGN)
    for name in FOREIGN[:9]:
        assert due_check(project, user) is None
        give(project, name, "1.1", user)
    check = due_check(project, user)
    assert (
        due_check(project, user) == check
        and due_check(project, add_member(project, "x", Role.EXPERT)) is None
    )
    codes = [project.tree().code_of[code_id] for code_id in check.options]
    assert codes == sorted(codes) and check.predicted_id in check.options
    answer_check(check, None, by=user)
    assert due_check(project, user) is None


def test_a_small_file_gets_none(coded, user):
    assert due_check(coded(FOREIGN[:99]), user, idle=True) is None


def test_a_finished_file_is_all_right_by_rows_and_by_money(coded, user, run_jobs):
    project = coded(())
    bring_in(project, "name,amount\nЯкорь,900\nСтол белый,100\nСтол белый,100\nСтол белый,100")
    bring_up_to_date(project)
    run_jobs()
    found = estimate(project)
    assert found.rows.low == 0.75 and found.money.low == 0.25 and found.decisions == 1
    give(project, "Якорь", "1", user)
    assert estimate(project)[:3] == ((1, 1, 1), (1, 1, 1), 0)
