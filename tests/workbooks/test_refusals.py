import gzip
import random

import pytest

from classifier.messages import InputError
from tests.workbooks.samples import items_of, members_of, save_csv, save_text, save_xlsx, save_zip
from workbooks.formats.opener import open_book
from workbooks.layouts.sheets import guess_layouts
from workbooks.rows.items import read_rows

ROWS = [["text", "code"], ["Desk", "1"], ["Lamp", "2"], ["Chair", "3"]]
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ODS = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", b"\xef\xbb\xbf \r\n\r\n", "is empty"),
        ("a.csv", b",,\n,,\n", "is empty"),
        ("a.csv", b"text,code\n", "has a header and no rows"),
        ("a.csv", b"1,2\n3,4\n", "No column of a.csv holds names"),
        (
            "a.csv",
            b"code,price\n01.1,5\n01.2,7\n",
            'No column of a.csv holds names. Its columns are A "code"',
        ),
        ("a.csv", random.Random(0).randbytes(5000), "is not a table"),
        ("a.csv", b"%PDF-1.7\n1 0 obj\n", "is not a table"),
        ("a.xlsx", b"Not found", "is not a table"),
        ("a.xls", b"<html><table><tr><td>Desk", "is a web page"),
        ("a.xlsx", COMPOUND_FILE + bytes(600) + "EncryptedPackage".encode("utf-16-le"), "password"),
        ("a.xls", COMPOUND_FILE + bytes(600), "cut off or damaged"),
        ("a.csv.gz", gzip.compress(b"text\nDesk\n" * 50)[:-12], "cut off or damaged"),
        ("a.jsonl", b'{"text": "Desk"}\n{"text": "La', "Line 2 of a.jsonl is not valid JSON"),
        ("a.csv", "text\nСтол\n".encode() * 9000 + "Стул".encode("cp1251"), "not all in the encoding utf-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file_names_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        items_of(tmp_path / name)


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"[Content_Types].xml": "", "word/document.xml": ""}, "is not a table"),
        ({"names.xlsx": "…"}, "unpack it first"),
        ({"a/1.txt": b" " * 40_000_000}, "inflates to 38 MB"),
        (ODS | {"META-INF/manifest.xml": "<manifest:encryption-data/>"}, "password"),
        (
            ODS
            | {
                "content.xml": '<table:table><table:table-row table:number-rows-repeated="9000000"/>'
                '<table:table-row><table:table-cell table:number-columns-repeated="999"/>'
                '<table:table-cell office:value-type="float"/>'
            },
            "reaches ALL9000001",
        ),
    ],
)
def test_bad_archive_names_its_cause(tmp_path, members, cause):
    with pytest.raises(InputError, match=cause):
        items_of(save_zip(tmp_path / "a.zip", members))


def test_cut_off_workbook(tmp_path):
    path = save_xlsx(tmp_path / "a.xlsx", ROWS)
    whole, parts = path.read_bytes(), members_of(path)
    path.write_bytes(whole[: len(whole) // 2])
    with pytest.raises(InputError, match="cut off"):
        items_of(path)
    sheet = parts["xl/worksheets/sheet1.xml"]
    with pytest.raises(InputError, match="cut off"):
        items_of(save_zip(path, parts | {"xl/worksheets/sheet1.xml": sheet[: sheet.index(b'<row r="3"')]}))


@pytest.mark.parametrize(
    "content",
    [
        "Наименование,Код\n,01\n,02\n",
        "Наименование;Ед. изм.;Поставщик;Цена\n;штука;ООО Ромашка;1\n;упаковка;АО Лютик;2\n",
        "Наименование;Ед;Цена\n;шт;1\n;упаковка;2\n",
    ],
)
def test_empty_column_of_names_is_named(tmp_path, content):
    with pytest.raises(InputError, match=r'column A "Наименование" .* should hold the names'):
        items_of(save_text(tmp_path / "a.csv", content))


def test_row_limit_counts_the_rows_under_the_header(tmp_path, monkeypatch):
    path = save_csv(tmp_path / "a.csv", ROWS)
    monkeypatch.setenv("KETA_MAX_ROWS", "3")
    assert len(items_of(path)) == 3
    monkeypatch.setenv("KETA_MAX_ROWS", "2")
    with pytest.raises(InputError, match="more rows than the limit of 2"):
        items_of(path)


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
def test_size_limit(tmp_path, monkeypatch, packed):
    monkeypatch.setenv("KETA_MAX_FILE_MB", "1")
    (tmp_path / "a.csv").write_bytes(packed(b"Desk\n" * 300_000))
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        open_book(tmp_path / "a.csv")


def test_overlong_name_is_a_row_error(tmp_path):
    book = open_book(save_csv(tmp_path / "a.csv", [*ROWS[:2], ["a" * 100_000, "2"], ["a" * 200_000, "3"]]))
    *items, last = read_rows(book, guess_layouts(book))
    assert [len(item.text) for item in items] == [4, 100_000]
    assert (last.row, last.is_error) == (4, True)
    assert "100,000 characters" in str(last.reason)
