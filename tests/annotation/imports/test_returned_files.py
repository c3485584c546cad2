from io import BytesIO

import openpyxl
import pytest

from annotation.labels.decisions import decide
from annotation.messages import render_message
from tests.annotation.imports.steps import bring_in, cells, download, lessons, predict, rows_by_name, saved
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
