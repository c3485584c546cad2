"""A move or a merge is whole or nothing, and loses no answer."""

import sys

import pytest

from annotation.exports.requests import request_coded_file
from annotation.imports.job_kinds import enqueue_change
from annotation.imports.rows.recount import recount
from annotation.imports.rubricators import code_changes
from annotation.jobs.control import cancel
from annotation.jobs.leases import held_by
from annotation.jobs.recovery import take_back
from annotation.labels.decisions import decide
from annotation.projects.models import Project, Role
from annotation.review.bulk import apply_to_selection
from annotation.review.selection import Selection
from annotation.rubricators.edits import merge_code
from classifier.messages import InputError
from tests.annotation.imports.steps import bring_in, cells, fresh, receive, work
from tests.builders import add_member, case_of, code_of, make_rubricator

NAMES = "name,code\nСтол,1.1\nШкаф,1.3\nЛюстра,\n"
# The two codes change places, so that a row respelled twice or not at all shows.
KEY = "old,new\n1.1,1.3\n1.3,1.1\n"
MOVED = {"Стол": ("known", "1.3"), "Шкаф": ("known", "1.1")}


@pytest.fixture
def move(project, user):
    bring_in(project, NAMES, trusted=True)
    edition = make_rubricator([("1.1", "Шкафы", None), ("1.3", "Столы", None), ("2.1", "Свет", None)])
    return code_changes.start_move(project, edition, receive(project, KEY, "key", edition=edition), by=user)


def codes(project, *names):
    project = Project.objects.get(pk=project.pk)
    cases = {name: case_of(project, name) for name in names}
    return {name: (case.state, project.tree().code_of.get(case.code_id)) for name, case in cases.items()}


def test_a_bulk_action_asked_for_while_a_move_waits_follows_it(project, user, move, monkeypatch):
    monkeypatch.setattr("annotation.review.bulk.AT_ONCE", 1)
    apply_to_selection(project, Selection(), code_of(project, "1.1"), by=user, overwrite=True)
    work(project)
    assert set(codes(project, "Стол", "Шкаф", "Люстра").values()) == {("decided", "1.3")}


def test_an_answer_that_was_on_its_way_follows_the_move(project, user, move):
    case, old_code = case_of(Project.objects.get(pk=project.pk), "Люстра"), code_of(project, "1.3")
    assert case.project.rubricator == old_code.rubricator
    work(project)
    decide(case, old_code, by=user)
    assert codes(project, "Люстра") == {"Люстра": ("decided", "1.1")}


def test_a_move_cancelled_before_it_is_made_changes_nothing(project, move):
    cancel(move)
    work(project)
    bring_in(project, "name\nПуф\n")
    assert codes(project, "Стол", "Шкаф") == {"Стол": ("known", "1.1"), "Шкаф": ("known", "1.3")}


def test_a_move_that_is_made_cannot_be_cancelled(project, move, monkeypatch):
    follow, refusals = code_changes.follow_codes, []

    def cancelling(*arguments):
        with pytest.raises(InputError, match="must finish") as refusal:
            cancel(move)
        refusals.append(refusal)
        follow(*arguments)

    monkeypatch.setattr(code_changes, "follow_codes", cancelling)
    work(project)
    bring_in(project, "name,code\nПуф,2.1\n", trusted=True)
    assert refusals
    assert codes(project, "Стол", "Шкаф") == MOVED


def test_a_move_that_fails_half_way_is_finished_all_the_same(project, move, monkeypatch, run_jobs):
    def failing(*_):
        raise InputError("Cut short")

    monkeypatch.setattr(code_changes, "bring_cases_along", failing)
    run_jobs()
    assert codes(project, "Стол", "Шкаф") == MOVED


def test_a_recount_between_a_merge_and_its_job_reopens_no_ruling(project, user):
    bring_in(project, NAMES, trusted=True)
    decide(case_of(project, "Стол"), code_of(project, "2.1"), by=user)
    enqueue_change(recount, project)
    merge_code(code_of(project, "1.1"), code_of(project, "1.3"), by=user)
    decide(case_of(Project.objects.get(pk=project.pk), "Стол"), code_of(project, "2.2"), by=user)
    work(project)
    assert codes(project, "Стол") == {"Стол": ("decided", "2.2")}


def test_a_bulk_action_follows_a_merge_that_overtakes_its_job(project, user, monkeypatch):
    monkeypatch.setattr("annotation.review.bulk.AT_ONCE", 1)
    bring_in(project, NAMES, trusted=True)
    apply_to_selection(project, Selection(), code_of(project, "2.1"), by=user)
    merge_code(code_of(project, "2.1"), code_of(project, "2.2"), by=user)
    work(project)
    assert set(codes(project, "Стол", "Шкаф", "Люстра").values()) == {("decided", "2.2")}


def test_a_download_waits_for_a_move_whose_worker_was_killed(project, user, move, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(code_changes, "follow_codes", lambda *_: sys.exit())
        work()
    upload = project.corpus.uploads.get(purpose="names")
    export = request_coded_file(fresh(project), upload, by=user)
    work()
    assert not fresh(export).file
    take_back(held_by(["tests"]))
    work()
    with fresh(export).file.open("rb") as file:
        assert [row[2] for row in cells(file.read())[1:3]] == ["1.3", "1.1"]


def test_an_answer_to_a_split_code_outlives_the_next_merge(project, user):
    bring_in(project, NAMES, trusted=False)
    decide(case_of(project, "Стол"), code_of(project, "1.1"), by=add_member(project, "anna", Role.EXPERT))
    edition = make_rubricator([("5", "Парты", None), ("6", "Верстаки", None), ("7", "Столы", None)])
    key = receive(project, "old,new\n1.1,5\n1.1,6\n", "key", edition=edition)
    code_changes.start_move(project, edition, key, by=user)
    work(project)
    decide(case_of(project, "Стол"), code_of(project, "5"), by=add_member(project, "boris", Role.EXPERT))
    merge_code(code_of(project, "5"), code_of(project, "7"), by=user)
    work(project)
    assert codes(project, "Стол") == {"Стол": ("decided", "7")}
