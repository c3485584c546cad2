import gzip
import json
import zipfile

import pytest

from tests.workbooks.samples import (
    convert,
    grid,
    items_of,
    save_csv,
    save_text,
    save_xlsx,
    save_zip,
    texts_of,
)
from workbooks.formats.opener import open_book

ROWS = [
    ["Наименование", "Код"],
    ["Стол письменный, дуб", "01.10"],
    ['Монитор 24" с кабелем;\nчёрный', "26.20"],
]


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "cp866", "koi8-r"]
)
def test_any_usual_encoding_and_delimiter(tmp_path, encoding, delimiter):
    path = save_csv(tmp_path / "names.csv", ROWS, delimiter, encoding)
    assert [[item.text, item.code] for item in items_of(path)] == ROWS[1:]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_encoding_that_shows_only_late(tmp_path, encoding):
    rows = [
        ["text", "code"],
        *[["Plain English name of a thing", "1"]] * 9000,
        ["Стол письменный дубовый", "2"],
    ]
    assert texts_of(save_csv(tmp_path / "late.csv", rows, encoding=encoding))[-1] == "Стол письменный дубовый"


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        ('text;n\n"Ahmad" tea;1\nTea "Earl";2\n', ['"Ahmad" tea', 'Tea "Earl"']),
        ('text;n\n"Open quote;1\nDesk;2\n"Lamp";3\n', ['"Open quote', "Desk", "Lamp"]),
        ('text;n\n"Open quote;1\nDesk;2\nMonitor 24";3\n', ['"Open quote', "Desk", 'Monitor 24"']),
        ('text,n\n"Open quote,1\nDesk,2\nMonitor 24",3\n', ['"Open quote', "Desk", 'Monitor 24"']),
        ('text,n\n"Two, long\nlines",1\n', ["Two, long\nlines"]),
        ('"Стол\nСтул\n\nМонитор 24"\nШкаф\n', ['"Стол', "Стул", 'Монитор 24"', "Шкаф"]),
        ('text\n"Стол, дуб"\n"Стул\nТруба 1/2"\n', ["Стол, дуб", '"Стул', 'Труба 1/2"']),
        ('text;kind\n"Desk;wood\nMonitor 24";glass\n', ['"Desk', 'Monitor 24"']),
        ('text\n"Dull.\nAvoid"\n"Fine.\n9 of 10"\n', ["Dull.\nAvoid", "Fine.\n9 of 10"]),
        ('text\n"Monitor\n24"" wide"\nDesk\n', ['Monitor\n24" wide', "Desk"]),
        ('text,code\n"Desk,\nlength 120",31.01\n', ["Desk,\nlength 120"]),
        ("sep=;\ntext;n\nDesk, oak;1\n", ["Desk, oak"]),
        ("text,code\rDesk,1\rLamp,2\r", ["Desk", "Lamp"]),
        ('text, code\n"Desk, oak", 1\nLamp, 2\n', ["Desk, oak", "Lamp"]),
        ('code, text\n1, "Desk, oak"\n2, Lamp\n', ["Desk, oak", "Lamp"]),
        ("text\nDesk,oak\nLamp,tall\n", ["Desk,oak", "Lamp,tall"]),
        ("Стол, дуб\nСтул, бук\nШкаф, сосна\n", ["Стол, дуб", "Стул, бук", "Шкаф, сосна"]),
        ("Молоко 3,2%\nКефир 2,5%\nВода 0,5 л\n", ["Молоко 3,2%", "Кефир 2,5%", "Вода 0,5 л"]),
        ("Кабель 3х2,5\nПровод 2х0,75\nШнур 2х1,5\n", ["Кабель 3х2,5", "Провод 2х0,75", "Шнур 2х1,5"]),
        ("Стол;1200,50\nСтул;300,00\n", ["Стол", "Стул"]),
        ("Стол\t01.1\nСтул; мягкий\nШкаф\t01.2\n", ["Стол", "Стул; мягкий", "Шкаф"]),
        ("Стол\nСтул; мягкий\nШкаф\n", ["Стол", "Стул; мягкий", "Шкаф"]),
        (
            "Стол\nСтул\nШкаф\nПолка\nКресло, кожа,черное\n",
            ["Стол", "Стул", "Шкаф", "Полка", "Кресло, кожа,черное"],
        ),
        ('n,text,note\n1,Desk,"See\nchairs,lamps,01.2"\n', ["Desk"]),
        ("Desk", ["Desk"]),
        ("text,code\nDesk, oak, large,1\nLamp,2\n", ["Desk, oak, large", "Lamp"]),
        ("Name, with a comma\nProduct, other\n", ["Name, with a comma", "Product, other"]),
        (
            "text,code\nDe\0sk,1\nA lamp with a long enough name,2\n",
            ["Desk", "A lamp with a long enough name"],
        ),
    ],
)
def test_quotes_and_delimiters(tmp_path, content, texts):
    assert texts_of(save_text(tmp_path / "names.csv", content)) == texts


def test_a_quote_in_plain_lines_is_a_character(tmp_path):
    assert texts_of(save_text(tmp_path / "pasted.txt", '"Стол\n\nМонитор 24"\n')) == ['"Стол', 'Монитор 24"']


def test_user_overrules_encoding_and_delimiter(tmp_path):
    path = save_text(tmp_path / "odd.csv", "Щи:1\n", "mac-cyrillic")
    assert list(open_book(path, encoding="mac-cyrillic", delimiter=":").sheets[0].read()) == [["Щи", "1"]]


def test_gzipped_text(tmp_path):
    (path := tmp_path / "names.csv.gz").write_bytes(gzip.compress("text,code\nСтол,1\n".encode()))
    assert texts_of(path) == ["Стол"]


@pytest.mark.parametrize(
    "spelled", [lambda rs: "\n\n".join(map(json.dumps, rs)), lambda rs: json.dumps(rs, indent=1)]
)
def test_json_with_uneven_keys(tmp_path, spelled):
    records = [{"id": 1, "text": "Стол"}, {"text": "Стул", "code": "01.10", "tags": ["a"]}, {"text": None}]
    items = items_of(save_text(tmp_path / "names.jsonl", spelled(records)))
    assert [(item.text, item.code) for item in items] == [("Стол", ""), ("Стул", "01.10")]


def test_half_a_surrogate_pair_in_a_json_key_is_replaced(tmp_path):
    path = save_text(tmp_path / "names.jsonl", r'{"text": "Стол", "room \ud800": "12"}')
    with open_book(path) as book:
        assert next(book.sheets[0].read()) == ["text", "room ?"]


def test_zip_with_a_folder_a_class(tmp_path):
    members = {
        "set/good/1.txt": "Отличный фильм,\nсоветую всем".encode("cp1251"),
        "set/плохие/2.txt": "Скучно".encode(),
        "__MACOSX/set/good/._1.txt": b"\0\5\26",
        "set/good/poster.jpg": b"\xff\xd8",
    }
    items = items_of(save_zip(tmp_path / "reviews.zip", members))
    assert [(item.text, item.code) for item in items] == [
        ("Отличный фильм,\nсоветую всем", "good"),
        ("Скучно", "плохие"),
    ]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("положительные отзывы", "cp866"), ("ИТ", "cp866"), ("Möbel", "cp850"), ("sağlık", "cp857")],
)
def test_zip_made_by_windows(tmp_path, name, encoding):
    folder = name.encode(encoding)
    path = save_zip(tmp_path / "reviews.zip", {"q" * len(folder) + "/1.txt": "Good"})
    path.write_bytes(path.read_bytes().replace(b"q" * len(folder) + b"/1", folder + b"/1"))
    assert zipfile.is_zipfile(path)
    assert items_of(path)[0].code == name


def test_a_doubtful_encoding_in_a_zip_is_asked_and_the_answer_spares_unicode(tmp_path):
    members = {"a/1.txt": "Dell №5".encode("cp1251"), "a/2.txt": "Стол".encode()}
    path = save_zip(tmp_path / "a.zip", members)
    assert ("cp1251", "Dell №5") in open_book(path).encoding_options
    answered = open_book(path, encoding="cp1251")
    assert answered.encoding_options == []
    assert [cells[1] for cells in answered.sheets[0].read()] == ["text", "Dell №5", "Стол"]


def test_a_short_text_in_a_zip_has_the_encoding_of_the_others(tmp_path):
    texts = ["Dell №5", "Стол письменный дубовый с тумбой"]
    path = save_zip(tmp_path / "a.zip", {f"a/{n}.txt": text.encode("cp1251") for n, text in enumerate(texts)})
    assert (texts_of(path), open_book(path).encoding_options) == (texts, [])


@pytest.mark.parametrize("format", ["xls", "ods"])
def test_other_spreadsheet_formats(tmp_path, format):
    rows = grid(".\n| Наименование | Код | Сумма\n| Стол | 01.10 | 5.5\n| Стул | 26.2 | 7")
    (path,) = convert([save_xlsx(tmp_path / "table.xlsx", rows)], format, tmp_path)
    found = [(item.row, item.text, item.code, item.code_is_number, item.amount) for item in items_of(path)]
    assert found == [(3, "Стол", "01.10", False, 5.5), (4, "Стул", "26.2", True, 7)]


def test_content_counts_and_not_the_extension(tmp_path):
    assert texts_of(save_xlsx(tmp_path / "workbook.csv", ROWS[:2])) == [ROWS[1][0]]
    assert texts_of(save_csv(tmp_path / "text.xls", ROWS[:2], "\t")) == [ROWS[1][0]]
