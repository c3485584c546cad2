"""Cells far from a table, which would stretch the parser's grid to gigabytes."""

import openpyxl
import pytest

from classifier.messages import InputError
from tests.workbooks.samples import code, items_of, save_xlsx, save_zip
from workbooks.formats.opener import open_book
from workbooks.rubricators import read_rubricator

# Wide, so that a cell only 60,000 rows down stretches the sheet.
ROWS = [[*row, *[""] * 100, 7] for row in (["title", "code"], ["Desk", "01"], ["Lamp", "02"])]
TABLE = [(2, "Desk"), (3, "Lamp")]


def xlsx_with(path, *places):
    workbook = openpyxl.load_workbook(save_xlsx(path, ROWS))
    workbook.active["A30000"].number_format = "0.00"
    for place in places:
        workbook.active[place] = "Sofa"
    workbook.save(path)
    return path


def ods_with(path, rows_between, columns_before):
    def row(cells, before=0):
        gap = f'<table:table-cell table:number-columns-repeated="{before}"/>' if before else ""
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        return f"<table:table-row>{gap}{''.join(map(cell.format, cells))}</table:table-row>"

    blank = '<table:table-row table:number-rows-repeated="{}"><table:table-cell/></table:table-row>'
    body = "".join(map(row, ROWS)) + blank.format(rows_between) + row(["Sofa"], columns_before)
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="R&amp;D">{body}{blank.format(5000)}</table:table>',
    }
    return save_zip(path, members)


def found_in(path):
    return [(item.row, item.text) for item in items_of(path)]


@pytest.mark.parametrize(
    ("places", "further"),
    [
        (["XFD1048576"], []),
        (["Z1000000"], []),
        (["A60000"], [(60000, "Sofa")]),
        (["A5000", "A60000", "XFD9000"], [(5000, "Sofa"), (60000, "Sofa")]),
    ],
)
def test_far_cell_of_an_xlsx_is_an_item_only_under_the_names_and_is_kept(tmp_path, places, further):
    path = xlsx_with(tmp_path / "a.xlsx", *places)
    assert found_in(path) == TABLE + further
    coded = code(path, tmp_path / "b.xlsx")
    sheet = openpyxl.load_workbook(coded).active
    assert {sheet[place].value for place in places} == {"Sofa"}
    assert [item.keta.code for item in items_of(coded)] == [f"0{row}.10" for row, _ in TABLE + further]


@pytest.mark.parametrize(
    ("rows_between", "columns_before", "further"), [(1048572, 1023, []), (59996, 0, [(60000, "Sofa")])]
)
def test_far_cell_of_an_ods(tmp_path, rows_between, columns_before, further):
    assert found_in(ods_with(tmp_path / "a.ods", rows_between, columns_before)) == TABLE + further


@pytest.mark.parametrize("place", ["A60000", "B60000"])
def test_far_cell_is_no_code_of_a_rubricator(tmp_path, place):
    nodes = read_rubricator(open_book(xlsx_with(tmp_path / "a.xlsx", place)))
    assert [(node.code, node.title) for node in nodes] == [("01", "Desk"), ("02", "Lamp")]


def test_sheet_that_stays_nearly_empty_is_refused_with_its_corner(tmp_path):
    with pytest.raises(InputError, match="reaches XFD60000"):
        items_of(xlsx_with(tmp_path / "a.xlsx", "XFD1", "XFD900", "A60000"))
