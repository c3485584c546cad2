import openpyxl
import pytest
from openpyxl.styles import Alignment

from classifier.hierarchy import Node
from classifier.messages import InputError
from tests.workbooks.samples import grid, save_csv, save_text, save_xlsx
from workbooks.formats.opener import open_book
from workbooks.problems import RowProblems
from workbooks.rubricators import read_rubricator, write_rubricator
from workbooks.rubricators.parents import infer_parents

CODED = [("01", "Мебель", None), ("01.1", "Столы", "01"), ("01.2", "Стулья", "01"), ("02", "Техника", None)]
BY_PATH = [
    ("Мебель", "Мебель", None),
    ("Мебель / Столы", "Столы", "Мебель"),
    ("Мебель / Стулья", "Стулья", "Мебель"),
    ("Техника", "Техника", None),
]
OPAQUE = [("70", "Мебель", None), ("15", "Столы", "70"), ("42", "Стулья", "70"), ("33", "Техника", None)]
CODED_LEAVES = [
    BY_PATH[0],
    ("11", "Столы", "Мебель"),
    ("12", "Стулья", "Мебель"),
    BY_PATH[3],
    ("21", "Фены", "Техника"),
]

SHAPES = {
    "parent codes": (CODED, "code|parent|title\n01||Мебель\n01.1|01|Столы\n01.2|01|Стулья\n02||Техника"),
    "parent ids": (CODED, """
        id|parent_id|code|name
        7|0|01|Мебель
        1|7|01.1|Столы
        2|7|01.2|Стулья
        3|NULL|02|Техника"""),
    "ids alone": (
        [("7", "Мебель", None), ("1", "Столы", "7")],
        "ID|ParentID|Name\n7||Мебель\n1|7|Столы",
    ),
    "Russian names under a title": (CODED, """
        Классификатор имущества
        .
        № п/п|Наименование|Код родителя|Код ОКОФ
        1|Мебель||01
        2|Столы|01|01.1
        3|Стулья|01|01.2
        4|Техника||02"""),
    "codes alone": (CODED, """
        Код|Наименование
        01|Мебель
        01.1|Столы
        01.2|Стулья
        02|Техника
        См. также примечание к разделу"""),
    "a description for a title": (CODED, """
        Code|Level|Description
        01|1|Мебель
        01.1|2|Столы
        01.2|2|Стулья
        02|1|Техника"""),
    "no header": (CODED, "01|Мебель\n01.1|Столы\n01.2|Стулья\n02|Техника"),
    "no header, with parents": (CODED, "01||Мебель\n01.1|01|Столы\n01.2|01|Стулья\n02||Техника"),
    "words for codes": ([("pos", "Good", None), ("neg", "Bad", None)], "code|title\npos|Good\nneg|Bad"),
    "titles alone": ([("Стол", "Стол", None), ("Столы", "Столы", None)], "Наименование\nСтол\nСтолы"),
    "names with parents": (
        [("Мебель", "Мебель", None), ("Столы", "Столы", "Мебель")],
        "name|parent\nМебель|\nСтолы|Мебель",
    ),
    "levels": (BY_PATH, "Уровень 1|Уровень 2\nМебель|Столы\nМебель|Стулья\nТехника|"),
    "levels as a staircase": (BY_PATH, "level1|level2\nМебель|\n|Столы\n|Стулья\nТехника|"),
    "levels with merged cells": (BY_PATH, "Категория|Подкатегория\nМебель|Столы\n|Стулья\nТехника|"),
    "levels without a header": (BY_PATH, "Мебель|Столы\nМебель|Стулья\nТехника|"),
    "levels and a code for each row": (CODED, """
        code|level 1|level 2
        01|Мебель|
        01.1|Мебель|Столы
        01.2|Мебель|Стулья
        02|Техника|"""),
    "levels and codes for leaves": (CODED_LEAVES, """
        Раздел|Группа|Код
        Мебель|Столы|11
        Мебель|Стулья|12
        Техника|Фены|21"""),
    "a code and a title for each level": (CODED, """
        Segment|Segment Name|Family|Family Name
        01|Мебель|01.1|Столы
        01|Мебель|01.2|Стулья
        02|Техника||"""),
    "the same in Russian": (CODED, """
        Код раздела|Раздел|Код группы|Наименование группы
        01|Мебель|01.1|Столы
        01|Мебель|01.2|Стулья
        02|Техника||"""),
    "one level above the codes": (CODED[:3], """
        Section code|Section title|Code|Title
        01|Мебель|01.1|Столы
        01|Мебель|01.2|Стулья"""),
    "codes by level and one title": (CODED, """
        Класс|Подкласс|Наименование
        01||Мебель
        |01.1|Столы
        |01.2|Стулья
        02||Техника"""),
    "titles in successive columns": (BY_PATH, "Наименование|\nМебель|\n|Столы\n|Стулья\nТехника|"),
    "the same without a header": (BY_PATH, "Мебель|\n|Столы\n|Стулья\nТехника|"),
    "the same beside codes": (OPAQUE, "Код|Наименование|\n70|Мебель|\n15||Столы\n42||Стулья\n33|Техника|"),
    "the same before codes of leaves": (CODED_LEAVES, """
        Наименование||Код
        Мебель||
        |Столы|11
        |Стулья|12
        Техника||
        |Фены|21"""),
    "codes and titles that step together": (OPAQUE, "70|Мебель\n|15|Столы\n|42|Стулья\n33|Техника"),
    "a number for the level": (OPAQUE, """
        Уровень|Код|Название
        1|70|Мебель
        2|15|Столы
        2|42|Стулья
        1|33|Техника"""),
    "dashes for the level": (OPAQUE, "code|title\n70|Мебель\n15|- Столы\n42|- Стулья\n33|Техника"),
    "paths": (BY_PATH, "Мебель / Столы\nМебель / Стулья\nТехника"),
    "paths under a header": (BY_PATH, "path\nМебель / Столы\nМебель / Стулья\nТехника"),
    "paths with codes": (CODED, "code|path\n01|Мебель\n01.1|Мебель>Столы\n01.2|Мебель>Стулья\n02|Техника"),
    "paths in the title column": (CODED, """
        id|name
        01|Мебель
        01.1|Мебель > Столы
        01.2|Мебель > Стулья
        02|Техника"""),
    "paths of codes": (CODED, "path|title\n01|Мебель\n01/01.1|Столы\n01/01.2|Стулья\n02|Техника"),
    "paths to the parent": (CODED, """
        code|path|title
        01||Мебель
        01.1|Мебель|Столы
        01.2|Мебель|Стулья
        02||Техника"""),
    "slashes that are no path": (
        [("1", "Б/у мебель", None), ("2", "Ч/б принтеры", None)],
        "code|title\n1|Б/у мебель\n2|Ч/б принтеры",
    ),
}  # fmt: skip


def read(tmp_path, drawing, save=save_csv):
    return read_rubricator(open_book(save(tmp_path / "codes.csv", grid(drawing))))


@pytest.mark.parametrize("save", [save_csv, save_xlsx])
@pytest.mark.parametrize("shape", SHAPES)
def test_shape(tmp_path, shape, save):
    expected, drawing = SHAPES[shape]
    assert [(node.code, node.title, node.parent) for node in read(tmp_path, drawing, save)] == expected


DEEP = [*BY_PATH[:2], ("Мебель / Столы / Прочее", "Прочее", "Мебель / Столы"), *BY_PATH[2:]]
FLAT = [(title, title, None) for title in ("Мебель", "Столы", "Стулья", "Техника", "Фены")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Мебель\n  Столы\n    Прочее\n  Стулья\nТехника", DEEP),
        ("Мебель\n Столы\n  Прочее\n Стулья\nТехника", DEEP),
        ("Мебель\n\tСтолы\n\t\tПрочее\n\tСтулья\n\nТехника", DEEP),
        ("- Мебель\n  - Столы\n    - Прочее\n  - Стулья\n- Техника", DEEP),
        ("Мебель\n-Столы\n--Прочее\n-Стулья\nТехника", DEEP),
        ("Мебель\n├── Столы\n│   └── Прочее\n└── Стулья\nТехника", DEEP),
        ("Название\nМебель\n\xa0\xa0\xa0\xa0Столы\n     Стулья\n Техника", BY_PATH),
        ("70 Мебель\n\t15 Столы\n\t42 Стулья\n33 Техника", OPAQUE),
        ("code,title\n70,Мебель\n15,   Столы\n42,   Стулья\n33,Техника", OPAQUE),
        ("70;Мебель\n  15;Столы\n  42;Стулья\n33;Техника", OPAQUE),
        ("code;title\n01;Мебель\n01.1;Столы\n01.2;Стулья\n02;  Техника", CODED),
        ("Мебель\n Столы\nСтулья\n Техника\nФены", FLAT),
        ("Мебель\nСтолы\nСтулья\n  Техника\nФены", FLAT),
    ],
)
def test_indentation_shows_parents_and_stray_spaces_do_not(tmp_path, text, expected):
    nodes = read_rubricator(open_book(save_text(tmp_path / "tree.txt", text)))
    assert [(node.code, node.title, node.parent) for node in nodes] == expected


@pytest.mark.parametrize("way", ["indent", "outline"])
def test_indentation_by_format(tmp_path, way):
    path = save_xlsx(tmp_path / "tree.xlsx", [["code", "title"], *(node[:2] for node in OPAQUE)])
    workbook = openpyxl.load_workbook(path)
    for row in (3, 4):
        if way == "indent":
            workbook.active.cell(row, 2).alignment = Alignment(indent=1)
        else:
            workbook.active.row_dimensions[row].outlineLevel = 1
    workbook.save(path)
    assert [(node.code, node.title, node.parent) for node in read_rubricator(open_book(path))] == OPAQUE


def test_taxonomy_as_lines(tmp_path):
    path = save_text(
        tmp_path / "taxonomy.txt", "# Version 3\n1 - Home\n25 - Home > Desks, Tables\n7 - Home > Lamps\n"
    )
    found = [(node.code, node.title, node.parent) for node in read_rubricator(open_book(path))]
    assert found == [("1", "Home", None), ("25", "Desks, Tables", "1"), ("7", "Lamps", "1")]


def test_extra_columns_become_attributes(tmp_path):
    drawing = "Код|Наименование|Амортизационная группа|Вид|Примечание\n01|Мебель|4;5|ОС|Кроме встроенной"
    (node,) = read(tmp_path, drawing)
    assert (node.notes, node.attributes) == (
        "Кроме встроенной",
        {"Амортизационная группа": "4;5", "Вид": "ОС"},
    )


def test_every_fault_is_reported_by_row(tmp_path):
    with pytest.raises(RowProblems) as refusal:
        read(tmp_path, "code|parent|title\na|b|A\nb|a|B\nc|x|C\nd||D\nd||Again\n||Nameless\ne|e|E\nf|a|F")
    assert [(row, str(message)) for row, message in refusal.value.problems] == [
        (2, "The parents form a cycle: a → b → a."),
        (3, "The parents form a cycle: a → b → a."),
        (4, "The parent x of c is not in the file."),
        (6, "The code d is a duplicate of the one in row 5."),
        (7, "The row has no code."),
    ]


def test_code_limit(tmp_path, monkeypatch):
    monkeypatch.setenv("KETA_MAX_CODES", "4")
    assert len(read(tmp_path, SHAPES["parent codes"][1])) == 4
    monkeypatch.setenv("KETA_MAX_CODES", "3")
    with pytest.raises(InputError, match="more codes than the limit of 3"):
        read(tmp_path, SHAPES["levels"][1])


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_export_reads_back(tmp_path, format):
    nodes = [
        Node("01", "=Мебель", notes="Две\nстроки", attributes={"группа": "4;5", "id": "x", "path": "y"}),
        Node("01.10", "- столы", "01", retired=True, attributes={"replaced_by": "01"}),
        Node("011", "Не потомок"),
    ]
    with (tmp_path / f"codes.{format}").open("wb") as out:
        write_rubricator(out, nodes, format)
    assert read_rubricator(open_book(out.name)).nodes == nodes


@pytest.mark.parametrize(
    "lineages",
    [
        [
            "310.00.00.00.000 310.30 310.30.2 310.30.20.3",
            "330.00.00.00.000 330.28 330.28.11.11.110 330.28.11.11.111",
        ],
        ["01 01.1 01.11 01.11.31 01.11.31.110 01.11.31.111", "01.11.31 01.11.31.100", "10", "11"],
        ["1000 1100 1110 1111", "1100 1120", "2000"],
        ["A00-B99 A00-A09 A00 A00.0 A00.01", "A00-A09 A09", "A00-B99 B15-B19 B16"],
        ["31-33 311 3111", "11 111"],
        ["A 01 01.1", "A 02", "B 05"],
        [*(f"1 1.{number}" for number in range(1, 13)), "1.1 1.1.1"],
        [str(number) for number in range(1, 25)],
        ["19", "1981649", "235", "235460", "748632"],
    ],
)
def test_parents_that_codes_show(lineages):
    expected = {}
    for codes in map(str.split, lineages):
        for parent, code in zip([None, *codes], codes, strict=False):
            expected.setdefault(code, parent)
    assert infer_parents(list(expected)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("01 Food\n01.1 - Bread\n", [("01", "Food", None), ("01.1", "Bread", "01")]),
        ("Goods\n\n01 Food\n01.1 Bread\n", [("01", "Food", None), ("01.1", "Bread", "01")]),
        ("Section A Farms\n01 Crops\n", [("Section A", "Farms", None), ("01", "Crops", "Section A")]),
        ("A,Farms\n01,Crops\n02,Wood\n", [("A", "Farms", None), ("01", "Crops", "A"), ("02", "Wood", "A")]),
        (
            'code;title\n="01";Food\n="01.10";Bread\nTotal;2\n',
            [("01", "Food", None), ("01.10", "Bread", "01")],
        ),
        ("2 seats\n2 doors\n", [("2 seats", "2 seats", None), ("2 doors", "2 doors", None)]),
        ("Furniture,F\nDesks,FD\n", [("F", "Furniture", None), ("FD", "Desks", "F")]),
        ("category\nFood\nToys\n", [("Food", "Food", None), ("Toys", "Toys", None)]),
    ],
)
def test_typed_lists(tmp_path, text, expected):
    path = tmp_path / "a.csv"
    path.write_text(text, encoding="utf-8")
    assert [(node.code, node.title, node.parent) for node in read_rubricator(open_book(path))] == expected
