"""A cell is what the spreadsheet shows, in each of the three formats."""

import pytest
import xlsxwriter

from tests.workbooks.samples import CASES, convert
from workbooks.cells import text_of
from workbooks.formats.display import footnote_marks, formatted
from workbooks.formats.opener import open_book


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        (101.0, "0000", "0101"),
        (123456.0, "0000", "123456"),
        (1.1, "00.00", "01.10"),
        (1.1, "0.00", "1.10"),
        (11111.0, r"00\.00\.00", "01.11.11"),
        (111011.0, '00"-"0000', "11-1011"),
        (11100.0, "00 0000;@", "01 1100"),
        (70.0, "0.00", "70"),
        (1.234, "00.00", "1.234"),
        (1234.5, "#,##0.00", "1234.5"),
        (1234.5, r"#\ ##0.00", "1234.5"),
        (0.5, "0.00%", "0.5"),
        (5.0, '000 "шт"', "5"),
    ],
)
def test_number_is_spelled_by_its_format(value, format, shown):
    cell = formatted(value, format)
    assert (text_of(cell), cell) == (shown, value)


@pytest.mark.parametrize(
    ("before", "raised", "after", "is_mark"),
    [
        ("Garden work", "T", "", True),
        ("01.1", "1)", "", True),
        ("Услуги", "1, 2", " прочие", True),
        ("Плитка, 5 м", "2", "", False),
        ("Tank 2m", "3", " steel", False),
        ("Масло 40", "0", "С", False),
        ("The 2", "nd", " floor", False),
        ("", "1", " See the notes", False),
    ],
)
def test_footnote_mark_is_told_from_a_power(before, raised, after, is_mark):
    assert footnote_marks([(before, False), (raised, True), (after, False)]) == ({1} if is_mark else set())


@pytest.fixture(scope="module")
def workbooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shown")
    with xlsxwriter.Workbook(path := folder / "list.xlsx") as workbook:
        sheet, raised = workbook.add_worksheet(), workbook.add_format({"font_script": 1})
        for row, (value, format) in enumerate([(1, "00"), (1.1, "00.00"), (11111, r"00\.00\.00")]):
            sheet.write(row, 0, value, workbook.add_format({"num_format": format}))
            sheet.set_row(row, None, None, {"level": row})
        sheet.write_rich_string("B1", "Garden work", raised, "1)")
        sheet.write_rich_string("B2", "Lawn, m", raised, "2", workbook.add_format({"indent": 1}))
        sheet.write("B3", "Rose\tbeds", workbook.add_format({"indent": 2}))
        sheet.insert_textbox("B3", "Ask the gardener")
    return {"xlsx": path} | {format: convert([path], format, folder)[0] for format in ("xls", "ods")}


@pytest.mark.parametrize("format", ["xlsx", "xls", "ods"])
def test_every_format_shows_the_same(workbooks, format):
    with open_book(workbooks[format]) as book:
        (sheet,) = book.sheets
        assert [[" ".join(text_of(cell).split()) for cell in cells] for cells in sheet.read()] == [
            ["01", "Garden work"],
            ["01.10", "Lawn, m2"],
            ["01.11.11", "Rose beds"],
        ]
        assert sheet.indents("B") == sheet.outline() == {2: 1, 3: 2}


def test_text_box_is_no_part_of_a_cell():
    assert list(open_book(CASES / "names-text-box.ods").sheets[0].read())[5][1] == "Server rack cabinet 42U"
