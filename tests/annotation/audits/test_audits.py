import pytest

from annotation.audits.checks import answer_check, cells_to_check, next_check
from annotation.audits.models import Check
from annotation.audits.results import cancel_audit, finish_audit
from annotation.audits.samples import draw_audit
from annotation.corpora.models import Item
from annotation.projects.models import Role
from annotation.training.versions.schedule import bring_up_to_date
from annotation.training.versions.store import active_version
from classifier.messages import InputError
from tests.annotation.audits.files import ALIKE, autos
from tests.annotation.imports.steps import bring_in
from tests.annotation.training.office import PLAIN, office
from tests.builders import add_member, add_names, case_of, code_of, make_project, make_rubricator


@pytest.fixture
def project(user, run_jobs):
    project = office(user, names=PLAIN * 3)
    run_jobs()
    return project


def answer_all(audit, user, wrong=lambda name: False):
    while audit.state == "open":
        check = next_check(audit, by=user)
        answer_check(
            check, code_of(audit.project, "1") if wrong(check.case.text.name) else check.predicted, by=user
        )
        audit.refresh_from_db()


def test_rows_are_drawn_so_a_common_name_counts_often(project, user):
    add_names(project, ["Стол желтый"] * 240)
    audit = draw_audit(project, 100, by=user, seed=1)
    rows = {check.case.text.name: check.rows for check in audit.checks.all()}
    assert (audit.population, sum(rows.values())) == (300, 100)
    assert 70 < rows["Стол желтый"] < 92


def test_a_sample_as_large_as_the_population_holds_every_row_once(project, user):
    add_names(project, [*PLAIN[:5], *PLAIN[:2]])
    automatic = dict(project.cases.filter(state="auto", rows__gt=0).values_list("id", "rows"))
    checks = draw_audit(project, 100, by=user).checks.order_by("id")
    assert set(automatic.values()) == {3, 4, 5}
    assert {check.case_id: check.rows for check in checks} == automatic
    assert sorted(place for check in checks for place in check.draws) == list(range(67))


def test_a_met_target_changes_nothing_but_the_checked_cases(project, user):
    audit = draw_audit(project, 20, by=user, seed=1)
    answer_all(audit, user)
    project.refresh_from_db()
    assert (audit.state, audit.precision, project.least_threshold) == ("met", 1, 0)
    assert 0.84 < audit.low < 0.9
    assert project.cases.filter(state="decided").count() == audit.checks.count()


def test_a_miss_returns_rows_to_review_and_outlives_retraining(project, user, run_jobs):
    audit = draw_audit(project, 20, by=user, seed=1)
    answer_all(audit, user, wrong=lambda name: "желтый" in name or "учебный" in name)
    run_jobs()
    assert audit.state == "missed"
    assert audit.returned_rows == 3 * project.cases.filter(state="review").count() > 0
    bring_up_to_date(project)
    run_jobs()
    assert active_version(project).number == 2
    assert not project.cases.filter(state="auto", confidence__lt=audit.threshold).exists()


def test_two_auditors_get_different_names_and_cannot_overwrite_each_other(project, user):
    audit, expert = draw_audit(project, by=user), add_member(project, "expert", Role.EXPERT)
    mine, theirs = next_check(audit, by=user), next_check(audit, by=expert)
    assert mine != theirs and next_check(audit, by=user) == mine
    answer_check(mine, None, by=user)
    answer_check(mine, mine.predicted, by=user)
    mine.case.refresh_from_db()
    assert mine.right and mine.case.state == "decided"
    with pytest.raises(InputError, match="Someone else"):
        answer_check(mine, None, by=expert)


def test_an_early_end_counts_only_the_draws_before_the_first_unanswered(project, user):
    audit = draw_audit(project, by=user, seed=1)
    with pytest.raises(InputError, match="at least 20"):
        finish_audit(audit, by=user)
    *answered, last = audit.checks.order_by("id")
    for check in answered:
        answer_check(check, check.predicted, by=user)
    finish_audit(audit, by=user)
    assert audit.checked == last.draws[0] < 57


def test_one_audit_at_a_time(project, user):
    audit = draw_audit(project, by=user)
    with pytest.raises(InputError, match="being checked"):
        draw_audit(project, by=user)
    cancel_audit(audit, by=user)
    with pytest.raises(InputError, match="has ended"):
        answer_check(audit.checks.first(), None, by=user)
    assert draw_audit(project, by=user).state == "open"


@pytest.mark.parametrize(("size", "cause"), [(5, "from 20 to 2000"), (100, "nothing to check")])
def test_refusals(user, size, cause):
    with pytest.raises(InputError, match=cause):
        draw_audit(make_project(user), size, by=user)


def test_changes_of_the_rubricator_do_not_count_as_errors(project, user):
    check, successor = next_check(draw_audit(project, by=user), by=user), code_of(project, "1")
    check.predicted.replaced_by = successor
    answer_check(check, successor, by=user)
    assert check.right
    project.rubricator = make_rubricator()
    with pytest.raises(InputError, match="another rubricator"):
        answer_check(check, None, by=user)


@pytest.mark.parametrize(("title", "right"), [("НОУТБУКИ", True), ("Игровые ноутбуки", False)])
def test_an_only_child_of_the_same_title_is_the_same_answer(project, user, title, right):
    laptops = code_of(project, "2.1")
    check = draw_audit(project, by=user).checks.filter(predicted=laptops).first()
    child = project.rubricator.codes.create(code="2.1.0", title=title, parent=laptops)
    project.rubricator.revision += 1
    project.rubricator.save()
    check.case.project = project
    answer_check(check, child, by=user)
    assert check.right is right


def test_the_code_that_a_row_came_with_is_hidden(project, user):
    Item.objects.update(given_code="1.1", cells=[["Room", "12"], ["Old code", "1.1"]])
    assert cells_to_check(draw_audit(project, by=user).checks.first()) == [("Room", "12")]


def test_any_rows_can_be_drawn_in_proportion_to_money(project, user, run_jobs):
    upload = bring_in(project, "name,amount\nСтол белый,900\nЯкорь,-100\nВесло,\n")
    bring_up_to_date(project)
    run_jobs()
    audit = draw_audit(project, 200, by=user, upload=upload, scope="all", by_money=True, seed=1)
    rows = {(check.case.text.name, check.status): check.rows for check in audit.checks.all()}
    assert (
        rows.keys() == {("Стол белый", "known"), ("Якорь", "review")}
        and 165 < rows["Стол белый", "known"] < 195
    )
    answer_all(audit, user, wrong=lambda name: name == "Стол белый")
    project.refresh_from_db()
    assert audit.state == "missed" and audit.low <= audit.precision < audit.high < 0.2
    assert (audit.threshold, project.least_threshold) == (None, 0)
    with pytest.raises(InputError, match="has an amount"):
        draw_audit(project, by=user, by_money=True)


def test_a_miss_in_one_file_leaves_the_others_alone(project, user, run_jobs):
    before, upload = autos(project), bring_in(project, "\n".join(["name", *ALIKE]))
    bring_up_to_date(project)
    run_jobs()
    audit, wrong = draw_audit(project, 20, by=user, upload=upload, seed=1), iter([False] * 17 + [True] * 3)
    answer_all(audit, user, wrong=lambda name: next(wrong))
    run_jobs()
    assert audit.state == "missed" and audit.returned_rows > 200 and autos(project) == before


def test_the_code_column_is_hidden_even_if_another_has_its_name(user):
    project = make_project(user)
    rows = [["Код", "Наименование", "Код"], ["000000017", "Стол", "1,1"], ["000000018", "Стул", "1,2"]]
    assert bring_in(project, rows, trusted=True).items.first().given_code == "1.1"
    assert cells_to_check(Check(case=case_of(project, "Стол"))) == [("Код", "000000017")]
