"""The copy is safe to sort and to open, and holds every answer."""

import csv
import shutil
import subprocess
from dataclasses import replace

import openpyxl
import pytest
import xlsxwriter

from classifier.messages import InputError
from tests.conftest import missing
from tests.workbooks.samples import CASES, by_row, code, csv_rows, members_of, save_text, save_zip, texts_of
from workbooks.coded.answers import KETA_COLUMNS
from workbooks.coded.copy import write_coded
from workbooks.formats.opener import open_book
from workbooks.layouts.sheets import guess_layouts

SHEET = "xl/worksheets/sheet1.xml"
SORT = """<?xml version="1.0" encoding="UTF-8"?>
<script:module xmlns:script="http://openoffice.org/2000/script"
  script:name="Module1" script:language="StarBasic">
Sub SortByName(address)
  Dim hidden(0) As New com.sun.star.beans.PropertyValue, sorting(1) As New com.sun.star.beans.PropertyValue
  Dim fields(0) As New com.sun.star.table.TableSortField
  On Error GoTo Failed
  hidden(0).Name = "Hidden" : hidden(0).Value = True
  book = StarDesktop.loadComponentFromURL(address, "_blank", 0, hidden())
  If book.DatabaseRanges.Count = 0 Then
    table = book.getPropertyValue("UnnamedDatabaseRanges").getByTable(0)
  Else
    table = book.DatabaseRanges.getByIndex(0)
  End If
  fields(0).Field = 1 : fields(0).IsAscending = True
  sorting(0).Name = "SortFields" : sorting(0).Value = fields()
  sorting(1).Name = "ContainsHeader" : sorting(1).Value = True
  table.ReferredCells.sort(sorting())
  book.store()
Failed:
  book.close(True)
End Sub
Sub Finish
  StarDesktop.terminate()
End Sub
</script:module>"""


def test_sorting_in_libreoffice_keeps_names_with_their_codes(tmp_path):
    office = shutil.which("soffice") or missing("needs LibreOffice")
    command = [office, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    subprocess.run([*command, "--terminate_after_init"], check=True, capture_output=True, timeout=120)
    (tmp_path / "profile/user/basic/Standard/Module1.xba").write_text(SORT)
    copies = [
        code(CASES / name, tmp_path / name) for name in ("names-excel-table.xlsx", "names-autofilter.xlsx")
    ]
    macros = [f'macro:///Standard.Module1.SortByName("{copy.as_uri()}")' for copy in copies]
    subprocess.run(
        [*command, *macros, "macro:///Standard.Module1.Finish"], check=True, capture_output=True, timeout=60
    )
    for copy in copies:
        _, *rows = openpyxl.load_workbook(copy).active.values
        assert [row[1] for row in rows] == [row[4] for row in rows] == sorted(texts_of(CASES / copy.name))


def test_a_table_takes_in_the_columns_between_and_grows_once(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.add_table(
            "A1:B3", {"data": [["Desk", 1], ["Sofa", 2]], "columns": [{"header": "name"}, {"header": "qty"}]}
        )
        sheet.write("D2", 7)
    twice = code(code(path, tmp_path / "b.xlsx"), tmp_path / "c.xlsx")
    sheet = openpyxl.load_workbook(twice).active
    (table,) = sheet.tables.values()
    assert (table.ref, table.autoFilter.ref) == ("A1:I3", "A1:I3")
    assert table.column_names == [cell.value for cell in sheet[1]] == ["name", "qty", "C", "D", *KETA_COLUMNS]


def test_a_table_grows_into_the_room_before_another(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.add_table(
            "A1:B3", {"data": [["Desk", 1], ["Sofa", 2]], "columns": [{"header": "name"}, {"header": "qty"}]}
        )
        sheet.add_table("H1:H3", {"data": [[7], [8]], "columns": [{"header": "rate"}]})
    sheet = openpyxl.load_workbook(code(code(path, tmp_path / "b.xlsx"), tmp_path / "c.xlsx")).active
    assert [table.ref for table in sheet.tables.values()] == ["A1:G3", "H1:H3"]
    assert [cell.value for cell in sheet[1]] == ["name", "qty", *KETA_COLUMNS, "rate"]
    assert [sheet[place].value for place in ("C2", "D2", "H2")] == ["02.10", "Desk", 7]


def test_a_table_filled_by_a_query_gains_fields_that_the_query_leaves_alone(tmp_path):
    members = members_of(CASES / "names-excel-table.xlsx")
    links = members["xl/worksheets/_rels/sheet1.xml.rels"]
    members["xl/tables/_rels/table1.xml.rels"] = links.replace(b'/table"', b'/queryTable"').replace(
        b"tables/table1", b"q"
    )
    members["xl/q.xml"] = b'<queryTableRefresh nextId="4"><queryTableFields count="3"><f/></queryTableFields>'
    coded = members_of(code(save_zip(tmp_path / "a.xlsx", members), tmp_path / "b.xlsx"))
    assert (
        b'id="8" name="keta_alternatives" uniqueName="8" queryTableFieldId="8"'
        in coded["xl/tables/table1.xml"]
    )
    assert b'nextId="9" unboundColumnsRight="5"><queryTableFields count="8">' in coded["xl/q.xml"]
    assert (
        b'<queryTableField id="8" dataBound="0" tableColumnId="8"/></queryTableFields>' in coded["xl/q.xml"]
    )


def test_spaces_in_end_tags_lose_no_answer(tmp_path):
    _, *rows = openpyxl.load_workbook(
        code(CASES / "names-space-in-end-tag.xlsx", tmp_path / "a.xlsx")
    ).active.values
    assert [row[3] for row in rows] == [f"0{row}.10" for row in range(2, 8)]


def test_an_answer_that_finds_no_row_is_an_error(tmp_path):
    members = members_of(CASES / "names-autofilter.xlsx")
    members[SHEET] = members[SHEET].replace(b'<row r="4"', b'<row r="3"')
    with pytest.raises(InputError, match="could not add its columns"):
        code(save_zip(tmp_path / "a.xlsx", members), tmp_path / "b.xlsx")


@pytest.mark.parametrize("separator", ",;\t")
def test_no_separator_makes_a_formula(tmp_path, separator):
    coded = code(CASES / "names-semicolon-formula.xlsx", tmp_path / "a.csv", "csv")
    cells = [cell for row in csv.reader(coded.read_text().splitlines(), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith("=")]
    assert texts_of(coded)[:2] == ["Office desk;=1+1;", "=2+2 chair"]


def test_a_template_comes_back_as_a_workbook(tmp_path):
    members = members_of(CASES / "names-autofilter.xlsx")
    types = members["[Content_Types].xml"]
    members["[Content_Types].xml"] = types.replace(b"sheet.main", b"template.main")
    coded = code(save_zip(tmp_path / "a.xltx", members), tmp_path / "a.xlsx")
    assert members_of(coded)["[Content_Types].xml"] == types


def test_rows_of_the_first_reader_keep_their_numbers_and_answers(tmp_path):
    path = save_text(tmp_path / "a.csv", 'name\n"Oak desk\nPine shelf\nSofa"\nTotal:\nLamp\n')
    with open_book(path, version=1) as book, (tmp_path / "b.csv").open("wb") as out:
        write_coded(book, [replace(layout, version=1) for layout in guess_layouts(book)], by_row, out, "csv")
    assert [row[:2] for row in csv_rows(tmp_path / "b.csv")[1:]] == [
        ["Oak desk\nPine shelf\nSofa", "02.10"], ["Total:", "03.10"], ["Lamp", "04.10"]
    ]  # fmt: skip


def test_a_csv_that_comes_back_as_a_workbook_has_amounts_that_add_up(tmp_path):
    text = "Инв. номер;Наименование;Сумма\n007;Стол;1 200,50\n008;Стул;300\n009;Шкаф;5 руб.\n010;Полка;\n"
    coded = code(save_text(tmp_path / "a.csv", text), tmp_path / "a.xlsx")
    assert [(row[0], row[2]) for row in openpyxl.load_workbook(coded).active.values] == [
        ("Инв. номер", "Сумма"), ("007", 1200.5), ("008", 300), ("009", "5 руб."), ("010", None)
    ]  # fmt: skip
