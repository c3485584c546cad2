"""Small files in the shapes that real ones have, against their right reading."""

import openpyxl
import pytest

from tests.workbooks.samples import CASES, grid, items_of, save_csv, save_text, save_xlsx, texts_of
from workbooks.formats.opener import open_book
from workbooks.layouts.layout import Choices
from workbooks.layouts.sheets import guess_layouts
from workbooks.rows.items import read_rows

OFFICE = (6, "Office desk oak", "Smartphone Samsung Galaxy")
READINGS = {
    "names-autofilter.xlsx": OFFICE,
    "names-chinese-ordinal-header.csv": (3, "办公椅黑色", "笔记本电脑联想"),
    "names-cp1251-capitals.csv": (8, "ПАРТА УЧЕНИЧЕСКАЯ", None),
    "names-cp1252-one-accent.csv": (6, "Office chair model 0", "Café table"),
    "names-cp1252-pound-amounts.csv": (3, "Office chairs", "Cleaning"),
    "names-excel-table.xlsx": OFFICE,
    "names-excel95-no-codepage.xls": (4, "Стол письменный", "Принтер лазерный"),
    "names-nested-data-text.json": (3, "Office chair", "Dell laptop"),
    "names-nested-report.xlsx": (6, "Лестница-стремянка алюминиевая", "Пылесос строительный"),
    "names-price-list-no-header.csv": (9, "Стрижка газона у дома", "Устройство пруда"),
    "names-space-in-end-tag.xlsx": OFFICE,
    "names-text-box.ods": OFFICE,
    "names-workbook2-part.xlsx": OFFICE,
}


def layout_of(path, **choices):
    book = open_book(path)
    return guess_layouts(book, {book.sheets[0].name: Choices(**choices)})[0]


def texts_with(path, **choices):
    return [item.text for item in items_of(path, choices={layout_of(path).sheet: Choices(**choices)})]


@pytest.mark.parametrize("name", READINGS)
def test_names_are_read_without_a_question_a_code_or_an_error(name):
    layout, texts = layout_of(CASES / name), texts_of(CASES / name)
    count, first, last = READINGS[name]
    assert (len(texts), texts[0], last and texts[-1]) == (count, first, last)
    assert (layout.questions, layout.code_column) == ([], None)
    assert not any(getattr(row, "is_error", False) for row in read_rows(open_book(CASES / name), [layout]))


def test_a_label_in_a_list_and_pounds():
    assert [item.code for item in items_of(CASES / "examples-label-in-a-list.jsonl")] == [
        "0101",
        "0102",
        "0201",
        "",
    ]
    assert [item.amount for item in items_of(CASES / "names-cp1252-pound-amounts.csv")] == [1200, 85.5, 640]


def report(path, rows, way):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.append(["Наименование", "Сумма"])
    for number, (depth, name) in enumerate(rows, 2):
        sheet.append(["    " * depth * (way == "spaces") + name, 100 + number])
        sheet.row_dimensions[number].outline_level = depth * (way == "outline")
        sheet.cell(number, 1).alignment = openpyxl.styles.Alignment(indent=depth * (way == "indent"))
    workbook.save(path)
    return path


@pytest.mark.parametrize("way", ["outline", "indent", "spaces"])
def test_items_are_one_level_even_under_accounts_of_different_depth(tmp_path, way):
    rows = [(0, "01"), (1, "01.01"), (2, "Стол"), (3, "Иванов И. И."), (3, "Петров П. П."), (2, "Стул")]
    rows += [(3, "Иванов И. И."), (0, "08"), (1, "Шкаф"), (2, "Сидоров С. С."), (1, "Сейф")]
    path = report(tmp_path / "report.xlsx", rows, way)
    assert (texts_of(path), layout_of(path).questions) == (["Стол", "Стул", "Шкаф", "Сейф"], [])
    assert texts_with(path, level=2) == ["01.01", "08"]


def test_levels_that_look_alike_are_asked_about(tmp_path):
    pairs = [("Стол", "Приемная"), ("Стул", "Бухгалтерия"), ("Шкаф", "Архив")]
    path = report(tmp_path / "report.xlsx", [row for pair in pairs for row in enumerate(pair)], "outline")
    assert [(asked.role, asked.candidates) for asked in layout_of(path).questions] == [("level", ["1", "2"])]
    assert (texts_with(path, level=1), layout_of(path, level=1).questions) == (["Стол", "Стул", "Шкаф"], [])


def test_a_row_is_put_back_or_left_out(tmp_path):
    path = save_xlsx(tmp_path / "a.xlsx", grid("Наименование | Сумма\nСтол | 5\nСтул | 7\nИтого | 12"))
    assert texts_with(path, kept_rows=[4], left_out_rows=[2]) == ["Стул", "Итого"]


@pytest.mark.parametrize(
    ("amounts", "first"),
    [
        (["1,234", "500"], None),
        (["1.234", "12.500"], None),
        (["1,234", "5,5"], 1.234),
        (["1,234", "0,125"], 1.234),
        (["1,234", "1,234,567"], 1234),
        (["1.234", *["7"] * 1500, "1.234,50"], 1234),
    ],
)
def test_an_amount_that_reads_two_ways_is_settled_by_its_column_or_asked(tmp_path, amounts, first):
    path = save_csv(tmp_path / "a.csv", [["name", "amount"], *(["Desk", amount] for amount in amounts)], ";")
    assert [asked.role for asked in layout_of(path).questions] == ([] if first else ["decimal_mark"])
    assert first in (None, items_of(path)[0].amount)


@pytest.mark.parametrize(
    ("row", "plain_sum", "cells"),
    [
        (["10.100", "1.500", "3.000"], "7,50", ["10.100", "1500", "3000"]),
        (["10.100", "1,500", "4,500"], "7,50", ["10.100", "1.5", "4.5"]),
        (["10.100", "1.500,00", "3 000"], "7,50", ["10.100", "1.500,00", "3 000"]),
        (["10.100", "1,500", "3,000"], "7.50", ["10.100", "1,500", "3000"]),
    ],
)
def test_rules_and_context_get_money_as_its_file_means_it(tmp_path, row, plain_sum, cells):
    rows = [["name", "account", "price", "amount"], ["Desk", *row], ["Lamp", "10.200", "5", plain_sum]]
    assert list(items_of(save_csv(tmp_path / "a.csv", rows, ";"))[0].others().values()) == cells


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "text," + ",".join(f"c{n}" for n in range(29)) + "\nDesk" + ",0" * 29 + "\nSofa" + ",1" * 29,
            "Desk|Sofa",
        ),
        ('Стол\n"Стул венский\nШкаф\nПолка"\nСейф', 'Стол|"Стул венский|Шкаф|Полка"|Сейф'),
        ('Desk\n"Chair\nLamp"\nSofa', 'Desk|"Chair|Lamp"|Sofa'),
        ('стол\n"стул\nшкаф\nполка"\nсейф', 'стол|"стул|шкаф|полка"|сейф'),
        ('name,city\nDesk,York\n"Chair,Hull\nLamp",Ely\nSofa,Bath', 'Desk|"Chair|Lamp"|Sofa'),
        ('Desk\r\n"Laptop\nDell"\r\nSofa\r\n', "Desk|Laptop\nDell|Sofa"),
        (
            "Desk,Leeds\nOffice chair black,Manchester\nLaser printer,Birmingham",
            "Desk|Office chair black|Laser printer",
        ),
        ("Лампа,свет\n" + "Стол дубовый,мебель\n" * 3, "Лампа|Стол дубовый|Стол дубовый|Стол дубовый"),
        (
            "Наименование;Ед.;Цена\nКрепеж;;\nБолт М6;шт;2\nШайбы;;\nГайка М6;шт;1\n"
            "Инструмент;;\nКлюч 12;шт;9",
            "Болт М6|Шайбы|Гайка М6|Ключ 12",
        ),
    ],
)
def test_no_row_is_lost_joined_or_invented(tmp_path, text, names):
    assert texts_of(save_text(tmp_path / "a.csv", text)) == names.split("|")


def test_a_column_of_few_values_is_not_taken_for_names_unasked(tmp_path):
    rows = [
        ["Description", "Wording"],
        *([f"Supplies of kind {'abcdefgh'[n % 8]}", f"Desk no {n}"] for n in range(80)),
    ]
    assert [asked.candidates for asked in layout_of(save_csv(tmp_path / "a.csv", rows)).questions] == [
        ["A", "B"]
    ]


def test_the_first_reader_keeps_its_row_numbers(tmp_path):
    path = save_text(tmp_path / "a.csv", 'name,city\n"Chair,Hull\nLamp",Ely\nSofa,Bath')
    assert [open_book(path, version=version).sheets[0].size.rows for version in (1, 2)] == [3, 4]
