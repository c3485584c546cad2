"""Spreadsheets as their users saved them, against their right reading."""

import csv
import json

import openpyxl
import pytest

from classifier.hierarchy import Node
from tests.workbooks.samples import code, csv_rows, items_of, members_of, save_csv
from workbooks.codes import CodeMatcher
from workbooks.dictionaries import read_dictionary
from workbooks.formats.opener import open_book
from workbooks.layouts.sheets import guess_layouts
from workbooks.rows.items import read_items
from workbooks.rubricators import read_rubricator
from workbooks.transitions import read_transition_key

FILES = [
    "assets-1c.xlsx",
    "goods-cp1251.csv",
    "okp-okpd2-key.xlsx",
    "price-list.xls",
    "stock-1c.xlsx",
    "turnover-1c.xlsx",
]


@pytest.mark.parametrize("name", FILES)
def test_file_is_read_right(shared, name):
    first = json.loads((shared / "data/files/expected.json").read_text(encoding="utf-8"))[name]
    with open_book(shared / "data/files" / name) as book:
        for layout, expected in zip(
            guess_layouts(book), [first, *first.get("other_sheets", [])], strict=True
        ):
            items = list(read_items(book, [layout]))
            found = {
                "sheet": layout.sheet or None,
                "header_row": layout.header_row,
                "header_rows": layout.header_rows,
                "text_column": layout.text_columns[0],
                "code_column": layout.code_column,
                "id_column": layout.id_column,
                "items": len(items),
                "items_with_code": sum(bool(item.code) for item in items) or None,
                "first_row": items[0].row,
                "last_row": items[-1].row,
                "first_text": items[0].text,
                "last_text": items[-1].text,
            }
            assert found == {key: expected[key] for key in found}
            asked = [question.candidates for question in layout.questions]
            assert asked == ([["B", "D"], ["A", "C"]] if "key" in name else [])


@pytest.mark.parametrize(
    ("name", "total"),
    [("assets-1c.xlsx", 47845921.74), ("stock-1c.xlsx", 3341809.57), ("turnover-1c.xlsx", 3341809.57)],
)
def test_items_add_up_to_the_total(shared, name, total):
    with open_book(shared / "data/files" / name) as book:
        assert sum(item.amount or 0 for item in read_items(book, guess_layouts(book))) == pytest.approx(total)


def test_report_comes_back_with_every_cell_and_style(shared, tmp_path):
    source = shared / "data/files/assets-1c.xlsx"
    coded = code(source, tmp_path / "coded.xlsx")
    before, after = members_of(source), members_of(coded)
    assert {name for name in before if before[name] != after[name]} == {
        "xl/styles.xml",
        "xl/worksheets/sheet1.xml",
    }
    old, new = (openpyxl.load_workbook(path).active for path in (source, coded))
    assert old.merged_cells.ranges == new.merged_cells.ranges
    for row in old.iter_rows():
        for cell in row:
            twin = new.cell(cell.row, cell.column)
            assert (cell.value, cell._style) == (twin.value, twin._style)
    assert [new[place].value for place in ("X9", "X14", "X15", "X3126", "X3127")] == [
        "keta_code", None, "015.10", "03126.10", None
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["stock-1c.xlsx", "turnover-1c.xlsx", "price-list.xls"])
def test_coded_copy_is_read_like_the_original(shared, tmp_path, name):
    source = shared / "data/files" / name
    before, after = items_of(source), items_of(code(source, tmp_path / "coded.xlsx"))
    assert [(item.row, item.text, item.layout.fingerprint) for item in after] == [
        (item.row, item.text, item.layout.fingerprint) for item in before
    ]
    assert all(item.keta.code == f"0{item.row}.10" for item in after)


def test_codes_alone_give_the_parents_of_okpd2(shared, tmp_path):
    with (shared / "data/rubricators/okpd2.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    bare = save_csv(
        tmp_path / "bare.csv", [["code", "title"], *([row["code"], row["title"]] for row in rows)]
    )
    found = {node.code: node.parent or "" for node in read_rubricator(open_book(bare))}
    assert found == {row["code"]: "" if row["parent"].isalpha() else row["parent"] for row in rows}


@pytest.mark.parametrize(
    "name", ["rubricators/okpd2.csv", "documents/ru-films.csv", "documents/zh-notebook.csv"]
)
def test_well_formed_csv_is_never_mended(shared, name):
    assert list(open_book(shared / "data" / name).sheets[0].read()) == csv_rows(shared / "data" / name)


def test_official_transition_key(shared):
    pairs = read_transition_key(open_book(shared / "data/files/okp-okpd2-key.xlsx"))
    assert pairs[2:4] == [("01 1100", "35.11.10.110"), ("01 1100", "35.11.10.120")]
    assert len({old for old, _ in pairs}) > 49_700


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("ru-wiktionary-senses.csv.gz", 114_267),
        ("ru-abramov-synonyms.csv", 18_122),
        ("ru-thesaurus.dat.gz", 24_607),
    ],
)
def test_published_dictionary_loads(shared, name, entries):
    assert len(read_dictionary(shared / "data/dictionaries" / name).entries) == entries


def test_prices_that_are_in_the_rubricator_by_chance_are_not_codes(shared):
    with (shared / "data/rubricators/okpd2.csv").open(encoding="utf-8", newline="") as file:
        codes = CodeMatcher(Node(row["code"], row["title"]) for row in csv.DictReader(file))
    layouts = guess_layouts(open_book(shared / "data/files/price-list.xls"), codes=codes)
    assert [layout.code_column for layout in layouts] == [None] * 5
