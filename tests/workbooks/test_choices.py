import json

import openpyxl
import pytest

from classifier.hierarchy import Hierarchy
from classifier.messages import InputError
from tests.workbooks.samples import grid, items_of, save_csv, save_xlsx
from workbooks.codes import CodeMatcher
from workbooks.formats.opener import open_book
from workbooks.layouts.layout import Choices, Layout
from workbooks.layouts.preview import preview
from workbooks.layouts.sheets import guess_layouts

TWO_NAMES = grid("""
    ID | Наименование | Наименование | Сумма на 1 мая 2024
    7 | Стол | Desk | 1 234,56
    8 | Стул | Chair | 10
    | Итого | | 1 244,56
""")


def layout_of(path, **options):
    return guess_layouts(open_book(path), **options)[0]


def test_ambiguous_column_is_a_question_until_it_is_chosen(tmp_path):
    path = save_csv(tmp_path / "a.csv", TWO_NAMES)
    (question,) = layout_of(path).questions
    assert (question.role, question.candidates) == ("text", ["B", "C"])
    assert not layout_of(path, choices={"": Choices(text_columns=["C"])}).questions


def test_a_description_beside_the_name_is_a_question_only_if_every_item_has_one(tmp_path):
    rows = grid("Name | Description\nDesk | Oak, two drawers\nLamp | Brass")
    assert layout_of(save_csv(tmp_path / "a.csv", rows)).questions[0].candidates == ["A", "B"]
    assert not layout_of(save_csv(tmp_path / "a.csv", [*rows, ["Chair"], ["Shelf"]])).questions


def test_an_empty_column_of_names_is_a_question_if_another_may_hold_them(tmp_path):
    rows = grid("Наименование | Регион\n | Москва\n | Тверь")
    assert layout_of(save_csv(tmp_path / "a.csv", rows)).questions[0].candidates == ["A", "B"]


def test_unknown_columns_are_shown_by_their_first_cell(tmp_path):
    path = save_csv(
        tmp_path / "a.csv", grid("first thing | second thing\nOak desk | Steel chair\nRed lamp | Blue shelf")
    )
    assert 'A "first thing", B "second thing"' in str(layout_of(path).questions[0].message)
    items = items_of(path, choices={"": Choices(text_columns=["Second thing"])})
    assert [item.text for item in items] == ["Steel chair", "Blue shelf"]


def test_item_has_its_joined_text_id_amount_and_other_cells(tmp_path):
    item = items_of(save_csv(tmp_path / "a.csv", TWO_NAMES), choices={"": Choices(text_columns=["B", "c"])})[
        0
    ]
    assert (item.text, item.id, item.amount) == ("Стол Desk", "7", 1234.56)
    assert item.others() == {"ID": "7", "Сумма на 1 мая 2024": "1 234,56"}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (Choices(text_columns=["Товар"]), 'no column "Товар". The columns are A "ID", B'),
        (Choices(code_column="Z"), 'no column "Z"'),
        (Choices(text_columns=["наименование"]), "Several columns are called"),
        (Choices(header_row=9), "Row 9 of a.csv is empty"),
    ],
)
def test_impossible_choice(tmp_path, choices, cause):
    with pytest.raises(InputError, match=cause):
        layout_of(save_csv(tmp_path / "a.csv", TWO_NAMES), choices={"": choices})


def test_choice_is_remembered_for_the_next_file_of_that_shape(tmp_path):
    stored = {layout_of(save_csv(tmp_path / "may.csv", TWO_NAMES)).fingerprint: Choices(text_columns=["C"])}
    june = [["Отчет за июнь"], [*TWO_NAMES[0][:3], "Сумма на 30 июня 2024"], *TWO_NAMES[1:]]
    assert layout_of(save_xlsx(tmp_path / "june.xlsx", june), remembered=stored.get).text_columns == ["C"]
    other = [["Артикул", *TWO_NAMES[0][1:]], *TWO_NAMES[1:]]
    assert layout_of(save_csv(tmp_path / "other.csv", other), remembered=stored.get).questions


def test_layout_and_choices_survive_json(tmp_path):
    layout, choices = (
        layout_of(save_csv(tmp_path / "a.csv", TWO_NAMES)),
        Choices(header_row=0, code_column=""),
    )
    assert Layout.from_json(json.loads(json.dumps(layout.to_json()))) == layout
    assert Choices.from_json(json.loads(json.dumps(choices.to_json()))) == choices


def test_preview_shows_skipped_rows_and_the_user_can_keep_them(tmp_path):
    book = open_book(save_csv(tmp_path / "a.csv", TWO_NAMES))
    seen = preview(book, guess_layouts(book)[0])
    assert (seen.items, [(row.row, row.kind) for row in seen.skipped]) == (2, [(4, "total")])
    assert preview(book, guess_layouts(book, {"": Choices(keep_all=True)})[0]).items == 3
    assert not preview(book, guess_layouts(book)[0], scan=1).complete


def test_rubricator_shows_which_column_holds_codes(tmp_path):
    path = save_csv(
        tmp_path / "a.csv", grid("Название | Кол-во | Графа 7\nСтол | 10 | 3101\nСтул | 10 | 3102")
    )
    assert layout_of(path).code_column is None
    assert layout_of(path, codes=CodeMatcher(Hierarchy.flat(["10", "3101", "3102"]))).code_column == "C"


def test_notes_and_hidden_sheets_are_left_out_unless_wanted(tmp_path):
    table = grid("Наименование | Цена\nСтол | 5")
    sheets = {
        "Справка": [["Заполняйте по образцу"]],
        "Январь": table,
        "Пусто": [],
        "Февраль": table,
        "Старое": table,
    }
    workbook = openpyxl.load_workbook(path := save_xlsx(tmp_path / "a.xlsx", **sheets))
    workbook["Старое"].sheet_state = "hidden"
    workbook.save(path)
    assert [item.sheet for item in items_of(path)] == ["Январь", "Февраль"]
    choices = {"Январь": Choices(include=False), "Старое": Choices(include=True)}
    assert [item.sheet for item in items_of(path, choices=choices)] == ["Февраль", "Старое"]


@pytest.mark.parametrize(
    ("drawing", "levels", "texts"),
    [
        (
            "Склад | Остаток\nНоменклатура\nЦех | 9\nТиски | 1\nМолоток | 2",
            [0, 0, 0, 1, 1],
            ["Тиски", "Молоток"],
        ),
        ("Товар | Цена\nИнструмент\nТиски | 1\nМолоток | 2", [0, 0, 1, 1], ["Тиски", "Молоток"]),
        ("Товар | Цена\nПила | 7\nТиски | 1\nМолоток | 2", [0, 0, 1, 1], ["Пила", "Тиски", "Молоток"]),
    ],
)
def test_outline_marks_groups_but_not_an_item_above_folded_rows(tmp_path, drawing, levels, texts):
    workbook = openpyxl.load_workbook(path := save_xlsx(tmp_path / "a.xlsx", grid(drawing)))
    for number, level in enumerate(levels, 1):
        workbook.active.row_dimensions[number].outlineLevel = level
    workbook.save(path)
    assert [item.text for item in items_of(path)] == texts
