from io import BytesIO

import openpyxl
import pytest

from annotation.imports.files.withdrawal import withdraw
from annotation.imports.rubricators.code_changes import start_move
from annotation.jobs.runner import run_due_jobs
from annotation.labels.decisions import decide
from annotation.messages import render_message
from annotation.training.versions.schedule import bring_up_to_date
from tests.annotation.imports.steps import (
    bring_in,
    cells,
    download,
    lessons,
    predict,
    receive,
    rows_by_name,
    saved,
    work,
)
from tests.builders import case_of, code_of


@pytest.fixture
def coded(project, user):
    upload = bring_in(project, [["name"], ["Стол"], ["Стул"], ["Стул"], ["Шкаф"]])
    predict(project, "Стол", "1.2", "1.1")
    predict(project, "Стул", "1.2")
    decide(case_of(project, "Шкаф"), code_of(project, "1.3"), by=user)
    return openpyxl.load_workbook(BytesIO(download(project, upload)))


def test_an_unchanged_file_adds_no_label_no_row_and_no_second_set_of_columns(project, coded):
    again = bring_in(project, saved(coded))
    assert lessons(project) == {("Шкаф", "1.3"): 1}
    assert rows_by_name(project) == {"Стол": 1, "Стул": 2, "Шкаф": 1}
    assert cells(download(project, again)) == cells(saved(coded))


def test_a_changed_code_is_a_label_for_its_row_and_a_collision_if_its_twins_differ(project, coded):
    coded.active["B2"], coded.active["B4"] = "1.1", "2.1"
    again = bring_in(project, saved(coded))
    assert lessons(project)["Стол", "1.1"] == 1
    assert case_of(project, "Стул").state == "collision"
    codes = [row[1] for row in cells(download(project, again))[1:]]
    assert (codes[0], codes[2]) == ("1.1", "2.1")


def test_a_code_changed_along_with_its_title_is_noticed(project, coded):
    coded.active["B5"], coded.active["C5"] = "2.2", "Принтеры"
    again = bring_in(project, saved(coded))
    assert list(again.items.exclude(corrected_code="").values_list("row", "corrected_code")) == [(5, "2.2")]


def test_a_change_to_an_unknown_code_is_reported(project, coded):
    coded.active["B2"] = "9.9"
    error = bring_in(project, saved(coded)).row_errors.get()
    assert error.row == 2 and "9.9" in render_message(error.message)


def answers(project, upload):
    return [(row[0], row[-5], row[-2]) for row in cells(download(project, upload))[1:]]


def test_a_code_changed_back_in_the_same_workbook_is_taken_back_until_that_file_is_withdrawn(
    project, coded, user
):
    untouched = [(row[0], row[1], row[4]) for row in cells(saved(coded))[1:]]
    coded.active["B2"] = "1.1"
    first = bring_in(project, saved(coded))
    coded.active["B2"] = "1.2"
    second = bring_in(project, saved(coded))
    assert second.import_.effects["taken_back"] == 1
    assert (answers(project, second), lessons(project)) == (untouched, {("Шкаф", "1.3"): 1})
    withdraw(project, second, by=user)
    work()
    assert answers(project, first)[0] == ("Стол", "1.1", "decided")


def test_two_copies_that_were_edited_separately_both_stand(project, coded):
    coded.active["B2"] = "1.1"
    bring_in(project, saved(coded))
    coded.active["B2"], coded.active["B3"], coded.active["B4"] = "1.2", "2.1", "2.1"
    second = bring_in(project, saved(coded), keep_changes=True)
    assert [code for _, code, _ in answers(project, second)] == ["1.1", "2.1", "2.1", "1.3"]


def test_a_change_that_a_later_copy_only_repeats_does_not_reopen_a_decision(project, coded, user):
    coded.active["B2"] = "1.1"
    bring_in(project, saved(coded))
    decide(case_of(project, "Стол"), code_of(project, "2.1"), by=user)
    coded.active["B5"] = "2.2"
    assert answers(project, bring_in(project, saved(coded)))[0] == ("Стол", "2.1", "decided")


def test_a_change_is_noticed_with_its_title_and_confidence_edited_too(project, coded):
    coded.active["B2"], coded.active["C2"], coded.active["D2"] = "2.2", "Принтеры", 1
    assert answers(project, bring_in(project, saved(coded)))[0] == ("Стол", "2.2", "decided")


def test_a_cleared_code_is_reported(project, coded):
    coded.active["B2"] = None
    error = bring_in(project, saved(coded)).row_errors.get()
    assert error.row == 2 and "cleared" in render_message(error.message)


@pytest.mark.parametrize("order", [[0, 1, 2, 3], [3, 1, 0, 2], [3, 0]])
def test_a_corrected_typo_replaces_its_row_even_in_a_sorted_or_shortened_file(project, coded, order):
    header, *rows = cells(saved(coded))
    rows[0][0] = "Столик"
    bring_in(project, [header, *(rows[at] for at in order)])
    assert rows_by_name(project) == {"Столик": 1, "Стул": 2, "Шкаф": 1}
    assert lessons(project) == {("Шкаф", "1.3"): 1}


def test_another_models_codes_are_no_corrections(project, coded):
    coded.active["B2"], coded.active["C2"], coded.active["D2"] = "2.2", "Принтеры", 0.41
    coded.active["D3"] = coded.active["D4"] = 0.73
    bring_in(project, saved(coded))
    assert lessons(project) == {("Шкаф", "1.3"): 1}


def test_a_workbook_from_before_a_new_edition_does_not_undo_the_key(project, user):
    upload = bring_in(
        project, [["name", "code"], ["Стол", "1.1"], ["Стул", "1.2"], ["Диван", None]], trusted=True
    )
    predict(project, "Диван", "1.3")
    book = openpyxl.load_workbook(BytesIO(download(project, upload)))
    edition = receive(
        project, "code,title\n1.1,Стулья\n1.2,Столы\n1.3,Шкафы\n", "rubricator"
    ).import_.rubricator
    start_move(
        project, edition, receive(project, "old,new\n1.1,1.2\n1.2,1.1\n", "key", edition=edition), by=user
    )
    work(project)
    book.active["C4"] = "1.2"
    assert answers(project, bring_in(project, saved(book), trusted=True)) == [
        ("Стол", "1.2", "known"),
        ("Стул", "1.1", "known"),
        ("Диван", "1.1", "decided"),
    ]


def test_untouched_rows_of_a_changed_rows_name_keep_the_models_code(project, user):
    bring_in(project, "name,code\nСтул мягкий,1.2\nСтул складной,1.2\nСтол,1.1\nНоутбук,2.1\n", "examples")
    upload = bring_in(project, [["name"], ["Стул венский"], ["Стул венский"]])

    def coded_by_the_model(upload):
        bring_up_to_date(project)
        run_due_jobs("tests", raise_bugs=True)
        return download(project, upload, extras=["keta_decided_by"])

    book = openpyxl.load_workbook(BytesIO(coded_by_the_model(upload)))
    book.active["B3"] = "2.1"
    rows = cells(coded_by_the_model(bring_in(project, saved(book))))[1:]
    assert [(row[1], row[-1].split()[0]) for row in rows] == [("1.2", "model"), ("2.1", "user")]
