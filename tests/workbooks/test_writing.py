import json
import re
from datetime import date

import openpyxl
import pytest
import xlsxwriter

from classifier.messages import InputError
from tests.workbooks.samples import (
    code,
    convert,
    csv_rows,
    grid,
    items_of,
    members_of,
    save_csv,
    save_text,
    save_xlsx,
    save_zip,
)
from workbooks.coded.answers import KETA_COLUMNS, KetaAnswer
from workbooks.coded.copy import extension_for
from workbooks.formats.opener import open_book

SHEET = "xl/worksheets/sheet1.xml"
NAMES = list(KETA_COLUMNS)
ROWS = grid("Наименование | Сумма\nСтол | 5\nСтул | 7\nИтого | 12")


def added(row, text):
    return [f"0{row}.10", text, "0.5", "review", "01.1|02"]


def values(path, sheet=0):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[sheet].iter_rows(values_only=True)]


@pytest.fixture
def rich_workbook(tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "rich.xlsx") as workbook:
        sheet, bold = (
            workbook.add_worksheet("Склад & цех"),
            workbook.add_format({"bold": True, "bg_color": "yellow"}),
        )
        sheet.merge_range("A1:C1", "Ведомость", bold)
        sheet.write_row("A3", ["Наименование", "Сумма", "С налогом"], bold)
        for row, name in (4, "Стол"), (6, "Стул"):
            sheet.write_row(f"A{row}", [name, row])
            sheet.write_formula(f"C{row}", f"=B{row}*2", None, row * 2)
            sheet.write_blank(f"E{row}", None, bold)
            sheet.write_blank(f"M{row}", None, bold)
        sheet.set_column("A:A", 44)
        sheet.set_column("C:Z", 7)
        sheet.autofilter("A3:C6")
        sheet.write_comment("A4", "Дубовый")
        chart = workbook.add_chart({"type": "bar"})
        chart.add_series({"values": "='Склад & цех'!$B$4:$B$6"})
        sheet.insert_chart("A9", chart)
        workbook.add_worksheet("Справка").write("A1", "Не трогать")
    return path


def test_workbook_keeps_all_that_it_had(rich_workbook, tmp_path):
    coded = code(rich_workbook, tmp_path / "coded.xlsx")
    before, after = members_of(rich_workbook), members_of(coded)
    assert list(before) == list(after)
    assert {name for name in before if before[name] != after[name]} == {
        SHEET,
        "xl/styles.xml",
        "xl/workbook.xml",
    }
    assert before["xl/workbook.xml"].replace(b"$C$6", b"$H$6") == after["xl/workbook.xml"]
    assert (
        before[SHEET].partition(b"</sheetData>")[2].replace(b"A3:C6", b"A3:H6")
        == after[SHEET].partition(b"</sheetData>")[2]
    )
    sheet = openpyxl.load_workbook(coded).worksheets[0]
    assert [cell.value for cell in sheet[3][3:8]] == NAMES
    assert [cell.value for cell in sheet[6][:8]] == [
        "Стул",
        6,
        "=B6*2",
        "06.10",
        "Стул",
        0.5,
        "review",
        "01.1|02",
    ]
    assert (sheet["D3"].font.b, sheet["D4"].number_format, sheet["M4"].font.b) == (True, "@", True)
    assert [round(sheet.column_dimensions[letter].width) for letter in "ACEI"] == [45, 8, 50, 8]


def test_libreoffice_opens_what_keta_writes(rich_workbook, tmp_path):
    def formulas(items):
        return [KetaAnswer("01.10", "=1+1", 0.25, "auto")] * len(items)

    patched = code(rich_workbook, tmp_path / "patched.xlsx", answer=formulas)
    fresh = code(save_csv(tmp_path / "a.csv", ROWS), tmp_path / "fresh.xlsx", answer=formulas)
    patched, fresh = map(csv_rows, convert([patched, fresh], "csv", tmp_path / "opened"))
    assert patched[3][1:7] == ["4", "8", "01.10", "=1+1", "0.25", "auto"]
    assert fresh[1][1:6] == ["5", "01.10", "=1+1", "0.25", "auto"]


@pytest.mark.parametrize(
    "respelled",
    [
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(?!\?)", rb"<\1x:", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: xml.replace(b"><", b">\n\t<").replace(b'"', b"'"),
    ],
    ids=["no cell addresses", "a namespace prefix", "indented with single quotes"],
)
def test_xml_as_other_programs_write_it(tmp_path, respelled):
    parts = members_of(save_xlsx(tmp_path / "a.xlsx", ROWS))
    source = save_zip(tmp_path / "b.xlsx", parts | {SHEET: respelled(parts[SHEET])})
    assert [row[:3] for row in values(code(source, tmp_path / "c.xlsx"))] == [
        ["Наименование", "Сумма", "keta_code"],
        ["Стол", 5, "02.10"],
        ["Стул", 7, "03.10"],
        ["Итого", 12, None],
    ]


def test_macros_stay_and_so_does_the_extension(tmp_path):
    parts = members_of(save_xlsx(tmp_path / "a.xlsx", ROWS))
    types = parts["[Content_Types].xml"].replace(b"spreadsheetml.sheet.main", b"sheet.macroEnabled.main")
    source = save_zip(
        tmp_path / "a.xlsm", parts | {"[Content_Types].xml": types, "xl/vbaProject.bin": b"macro"}
    )
    assert extension_for(open_book(source), "xlsx") == ".xlsm"
    assert members_of(code(source, tmp_path / "b.xlsm"))["xl/vbaProject.bin"] == b"macro"


@pytest.mark.parametrize("format", ["xlsx", "csv"])
@pytest.mark.parametrize("rows", [ROWS, ROWS[1:3]], ids=["header", "no header"])
def test_coding_again_replaces_the_columns(tmp_path, format, rows):
    source = {"xlsx": save_xlsx, "csv": save_csv}[format](tmp_path / f"a.{format}", rows)
    once = code(
        source,
        tmp_path / f"b.{format}",
        format,
        lambda items: [KetaAnswer("9", "Old", 1, "auto")] * len(items),
    )
    read = values if format == "xlsx" else csv_rows
    assert read(code(once, tmp_path / f"c.{format}", format)) == read(
        code(once if format == "csv" and rows is not ROWS else source, tmp_path / f"d.{format}", format)
    )
    assert len(read(tmp_path / f"c.{format}")[0]) == 7


def test_extra_columns_come_and_go(tmp_path):
    def with_path(items):
        return [KetaAnswer("1", "", None, "decided", extras=["a > b"])] * len(items)

    once = code(save_xlsx(tmp_path / "a.xlsx", ROWS), tmp_path / "b.xlsx", answer=with_path, extras=["path"])
    assert [row[7] for row in values(once)] == ["keta_path", "a > b", "a > b", None]
    assert {cell for row in values(code(once, tmp_path / "c.xlsx")) for cell in row[7:]} <= {None}


def test_csv_keeps_its_delimiter_rows_and_cells(tmp_path):
    source = save_text(tmp_path / "a.csv", "Отчет\nТовар;Цена\nСтол;=1+1\n\n;3\nСтул;2;лишнее\n", "cp1251")
    coded = code(source, tmp_path / "b.csv", "csv")
    assert coded.read_bytes().startswith(b"\xef\xbb\xbf")
    assert csv_rows(coded, ";") == [
        ["Отчет", *[""] * 7],
        ["Товар", "Цена", "", *NAMES],
        ["Стол", "=1+1", "", *added(3, "Стол")],
        [],
        ["", "3", "", "", "", "", "empty", ""],
        ["Стул", "2", "лишнее", *added(6, "Стул")],
    ]


def test_plain_lines_get_a_header(tmp_path):
    coded = code(save_text(tmp_path / "a.txt", "Стол, дуб\n\nСтул\n"), tmp_path / "b.csv", "csv")
    assert csv_rows(coded) == [
        ["text", *NAMES],
        ["Стол, дуб", *added(1, "Стол, дуб")],
        ["", "", "", "", "empty", ""],
        ["Стул", *added(3, "Стул")],
    ]


def test_text_never_becomes_a_formula(tmp_path):
    def answer(items):
        return [KetaAnswer("-1", "@SUM(A1)", 1, "auto", ["=A1"])]

    lines = save_text(tmp_path / "a.jsonl", '{"text": "=cmd()"}')
    assert csv_rows(code(lines, tmp_path / "b.csv", "csv", answer))[1] == [
        "'=cmd()",
        "-1",
        "'@SUM(A1)",
        "1",
        "auto",
        "'=A1",
    ]
    assert items_of(tmp_path / "b.csv")[0].text == "=cmd()"
    cells = openpyxl.load_workbook(code(lines, tmp_path / "b.xlsx", answer=answer)).active[2]
    assert [cell.data_type for cell in cells] == list("sssnss")


def test_json_lines_keep_their_objects(tmp_path):
    source = save_text(
        tmp_path / "a.jsonl", '{"text": "Desk", "tags": [1], "keta_code": "old"}\n{"n": null}\n'
    )
    first, second = map(json.loads, code(source, tmp_path / "b.jsonl", "jsonl").read_text().splitlines())
    assert (first["tags"], first["keta_code"], first["keta_confidence"]) == ([1], "02.10", 0.5)
    assert (second["n"], second["keta_status"], "text" in second) == (None, "empty", False)


def test_xls_comes_back_as_xlsx_with_all_values(tmp_path):
    sheets = {
        "Товары": [["Товар", "Дата", "Цена"], ["Стол", date(2024, 5, 1), 1.5]],
        "Справка": [[], ["", "Не трогать"]],
    }
    (source,) = convert([save_xlsx(tmp_path / "a.xlsx", **sheets)], "xls", tmp_path)
    coded = code(source, tmp_path / "b.xlsx")
    name, day, price, found, *_ = values(coded)[1]
    assert (name, day.date(), price, found) == ("Стол", date(2024, 5, 1), 1.5, "02.10")
    assert values(coded, 1) == [[None, None], [None, "Не трогать"]]


def test_several_sheets_are_each_coded_but_do_not_fit_in_a_csv(tmp_path):
    source = save_xlsx(tmp_path / "a.xlsx", Май=ROWS, Июнь=[["Отчет"], *ROWS])
    coded = code(source, tmp_path / "b.xlsx")
    assert (values(coded, 0)[1][2], values(coded, 1)[2][2]) == ("02.10", "03.10")
    with pytest.raises(InputError, match="several sheets"):
        code(source, tmp_path / "b.csv", "csv")
