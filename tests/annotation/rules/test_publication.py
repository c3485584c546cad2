"""What rules do to a project's download."""

import pytest

from annotation.imports.rubricators.code_changes import start_move
from annotation.jobs.control import cancel
from annotation.jobs.models import Job
from annotation.jobs.runner import run_due_jobs
from annotation.labels.answers import answers_for
from annotation.labels.decisions import decide
from annotation.labels.totals import totals_by_state
from annotation.labels.undo import undo
from annotation.projects.lifecycle import set_archived
from annotation.rubricators.edits import merge_code, set_retired
from annotation.rubricators.lifecycle import delete_rubricator
from annotation.rules import publication
from annotation.rules.edits import add_rule, change_rule, delete_rule, move_rule, restore_rule, rules_of
from classifier import Condition, InputError, Rule
from tests.annotation.imports.steps import bring_in, fresh, lessons, receive, work
from tests.builders import case_of, code_of, make_project, make_rubricator

DESKS, ACCOUNT_20 = ("has", "стол"), ("is", "20", "Account")


def test_people_then_rules_then_files(register, user):
    project, taught = register.project, lessons(register.project)
    register.rule("give", "2.1", ("has", "стол|тумба"))
    rows = register.rows()
    assert [row["keta_decided_by"] for row in rows] == [
        *["rule 1"] * 3,
        "model 1",
        *["rule 1"] * 2,
        "model 1",
    ]
    assert (rows[0]["keta_code"], rows[0]["keta_status"], rows[0]["keta_confidence"]) == ("2.1", "rule", "1")
    assert totals_by_state(project)["rule"] == (3, 5, 353) and lessons(project) == taught

    action = decide(case_of(project, "Стол белый"), code_of(project, "1.1"), by=user)
    assert register.answers()[:3] == ["1.1 decided", "1.1 decided", "2.1 rule"]
    undo(action, by=user)
    assert register.answers()[:3] == ["2.1 rule"] * 3
    assert register.answers(register.ask(bring_in(project, "name\nРемонт столов\n"))) == ["2.1 rule"]


def test_a_rule_on_a_column_takes_only_its_rows(register):
    before = register.answers()
    register.rule("give", "2.1", ACCOUNT_20)
    expected = ["2.1 rule" if row in (1, 5, 6) else answer for row, answer in enumerate(before)]
    assert register.answers() == expected and expected[4] == "1.3 known"
    assert totals_by_state(register.project)["rule"][1:] == (3, 209)


def test_a_limit_on_a_column_narrows_only_its_rows(register):
    before = register.rows()
    register.rule("within", "2", ACCOUNT_20)
    rows = register.rows()
    for row in (rows[1], rows[5]):
        assert row["keta_status"] == "review"
        assert {row["keta_code"], *row["keta_alternatives"].split("|")} == {"2", "2.1", "2.2"}
    assert rows[0] == before[0] and (rows[4]["keta_code"], rows[4]["keta_status"]) == ("1.3", "known")


@pytest.mark.parametrize(
    "rule",
    [
        ("give", "2.1", ("has", "стол|тумба")),
        ("give", "2.1", ACCOUNT_20),
        ("review", (), ("has", "тумба")),
        ("never", "1"),
        ("within", "2", ACCOUNT_20),
    ],
)
def test_deleting_a_rule_leaves_no_trace(register, user, rule):
    before, totals = register.rows(), totals_by_state(register.project)
    stored = register.rule(*rule)
    ruled = register.rows()
    assert ruled != before
    delete_rule(stored, by=user)
    assert register.rows() == before and totals_by_state(register.project) == totals
    restore_rule(stored, by=user)
    assert register.rows() == ruled


def test_changing_and_moving_rules(register, user):
    before = register.rows()
    first, second = register.rule("give", "2.1", DESKS), register.rule("give", "2.2", ("has", "белый"))
    assert register.answers()[1:3] == ["2.1 rule", "2.1 rule"]
    move_rule(second, 1, by=user)
    assert register.answers()[1:3] == ["2.2 rule", "2.1 rule"]
    change_rule(first, Rule("give", "2.1", [Condition("has", "принтер")]), by=user, seen_revision=1)
    assert register.rows()[2] == before[2] and register.answers()[6] == "2.1 rule"
    with pytest.raises(InputError, match="since you opened it"):
        change_rule(first, Rule("never", "1"), by=user, seen_revision=1)
    assert [change.kind for change in first.changes.order_by("pk")] == ["added", "changed"]


def test_a_code_changed_in_a_returned_workbook_overrules_the_rule(register):
    register.rule("give", "2.1", DESKS)
    rows = register.rows()
    rows[2]["keta_code"] = "1.2"
    taught = lessons(register.project)
    lines = [",".join(list(row)[:-1]) for row in (rows[0], *(row.values() for row in rows))]
    returned = bring_in(register.project, "\n".join(lines), trusted=True)
    assert register.answers(register.ask(returned))[:3] == ["2.1 rule", "2.1 rule", "1.2 decided"]
    assert lessons(register.project).keys() - taught == {("Столы угловые", "1.2")}


def test_cases_stand_still_until_the_job_which_cannot_be_cancelled(register):
    before = list(answers_for(register.project, register.upload))
    register.rule("give", "2.1", ACCOUNT_20)
    assert list(answers_for(register.project, register.upload)) == before
    with pytest.raises(InputError, match="must finish"):
        cancel(Job.objects.get(kind="apply-rules"))
    with pytest.raises(InputError):
        set_archived(register.project, True, by=register.user)


def test_a_failed_job_still_applies_the_rule(register, monkeypatch):
    register.rule("give", "2.1", DESKS)
    with monkeypatch.context() as patch:
        patch.setattr(publication.Run, "chunks", lambda *arguments: 1 / 0)
        run_due_jobs("tests")
    assert Job.objects.get(kind="apply-rules").state == "failed"
    assert case_of(register.project, "Стол белый").state == "rule"


def test_a_download_waits_for_a_limit_even_if_the_coding_was_cancelled(register):
    register.rule("never", "1.1")
    work()  # It drops the job that codes the names again.
    assert all("1.1" not in row["keta_code"] + row["keta_alternatives"] for row in register.rows())
    assert len(register.rows()[0]["keta_alternatives"].split("|")) == 4


def test_an_archived_project_keeps_its_rules_and_rows(register, user):
    stored = register.rule("give", "2.1", DESKS)
    before = register.rows()
    set_archived(register.project, True, by=user)
    with pytest.raises(InputError, match="archived"):
        delete_rule(stored, by=user)
    merge_code(code_of(register.project, "2.1"), code_of(register.project, "2.2"), by=user)
    assert register.rows() == before


def test_rules_follow_a_merge_and_a_retirement(register, user):
    project = register.project
    register.rule("give", "2.1", DESKS)
    merge_code(code_of(project, "2.1"), code_of(project, "2.2"), by=user)
    assert register.answers()[0] == "2.2 rule"
    set_retired(code_of(project, "2.2"), True, by=user)
    assert register.answers()[0] == "1.1 review"
    set_retired(code_of(project, "2.2"), False, by=user)
    assert register.answers()[0] == "2.2 rule"


def test_rules_follow_a_new_edition(user):
    project = make_project(user)
    bring_in(project, "name\nСтол\nСтул\n")
    for action, code, word in [("give", "1.1", "стол"), ("give", "1.2", "стул"), ("never", "2", "шкаф")]:
        add_rule(project, Rule(action, code, [Condition("has", word)]), by=user)
    old = project.rubricator
    edition = make_rubricator([(code, code, None) for code in ("1.1", "A", "B", "C", "D")], user)
    key = receive(project, "old,new\n1.1,A\n1.2,B\n1.2,C\n2.1,1.1\n2.2,D\n", "key", edition=edition)
    start_move(project, edition, key, by=user)
    work(project)
    assert [each.rule.codes for each in rules_of(fresh(project))] == [("A",), ("B", "C"), ("1.1", "D")]
    assert (case_of(project, "Стол").code.code, case_of(project, "Стул").state) == ("A", "review")
    with pytest.raises(InputError, match="cannot be deleted"):
        delete_rubricator(old)
