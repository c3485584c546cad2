"""Whatever the cells hold, the reader finds them and the writer keeps them."""

import io

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from classifier.messages import InputError
from classifier.text.amounts import parse_amount
from tests.workbooks.samples import code, csv_rows, items_of, save_csv
from workbooks.cells import DEFUSED_FORMULA, text_of
from workbooks.formats.opener import open_book
from workbooks.tables import write_table

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)

PIECES = [
    "стол",
    "Desk",
    "İ",
    "椅",
    "😀",
    " ",
    ",",
    ";",
    "\t",
    "|",
    '"',
    "'",
    "\n",
    "<r>",
    "&amp;",
    "=",
    "-",
    "01",
    "_x000D_",
]
cells = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
names = st.tuples(cells, cells).map(lambda ends: f"{ends[0]}шкаф{ends[1]}")
bodies = st.lists(
    st.one_of(st.none(), st.tuples(names, st.from_regex(r"0[0-9]\.[0-9]0", fullmatch=True), cells)),
    max_size=8,
)
tables = st.tuples(st.integers(0, 3), st.permutations(range(3)), bodies.filter(any))


def drawn(table):
    """The rows under some titles, with shuffled columns and blank rows, and the items that they hold."""
    titles, order, body = table
    rows = [["Ведомость за март"]] * titles
    rows += [
        [row[place] for place in order] if row else []
        for row in [("Наименование", "Код", "Примечание"), *body]
    ]
    return rows, [(number, text_of(row[0]), row[1]) for number, row in enumerate(body, titles + 2) if row]


def found_in(path):
    return [(item.row, item.text, item.code) for item in items_of(path)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


@seeded
@given(tables, st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_csv_is_read_and_comes_back_whole(folder, table, delimiter, encoding):
    rows, items = drawn(table)
    source = save_csv(folder / "a.csv", rows, delimiter, encoding)
    assert found_in(source) == items
    written = csv_rows(code(source, folder / "b.csv", "csv"), delimiter)
    own = [[DEFUSED_FORMULA.sub(r"\1", cell) for cell in row[:3]] for row in written]
    assert own == [row + [""] * (3 - len(row)) for row in rows]
    assert [written[number - 1][3] for number, _, _ in items] == [f"0{number}.10" for number, _, _ in items]


@seeded
@given(tables)
def test_xlsx_is_read_and_comes_back_whole(folder, table):
    rows, items = drawn(table)
    with xlsxwriter.Workbook(source := folder / "a.xlsx", {"strings_to_formulas": False}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    assert found_in(source) == items
    coded = code(source, folder / "b.xlsx")
    before, after = (list(open_book(path).sheets[0].read()) for path in (source, coded))
    assert [row[:3] for row in after] == before
    assert [after[number - 1][3:5] for number, _, _ in items] == [
        [f"0{number}.10", text] for number, text, _ in items
    ]
    assert list(open_book(code(coded, folder / "c.xlsx")).sheets[0].read()) == after


@seeded
@given(st.lists(names.map(str.strip), min_size=1, max_size=5), st.sampled_from(["csv", "xlsx"]))
def test_export_reads_back(folder, texts, format):
    texts = [text.lstrip("'").strip() for text in texts]
    write_table(out := io.BytesIO(), ["text", "code"], [[text, "01.10"] for text in texts], format)
    (path := folder / f"export.{format}").write_bytes(out.getvalue())
    assert [(item.text, item.code) for item in items_of(path)] == [(text, "01.10") for text in texts]


@seeded
@given(
    st.one_of(
        st.binary(max_size=200), st.lists(cells, max_size=30).map(lambda parts: "".join(parts).encode())
    )
)
def test_any_bytes_are_coded_or_refused_with_a_message(folder, content):
    (source := folder / "any.csv").write_bytes(content)
    try:
        items = items_of(source)
    except InputError as error:
        assert "any.csv" in str(error)
    else:
        written = code(source, folder / "out.csv", "csv").read_text(encoding="utf-8")
        assert all(f"0{item.row}.10" in written for item in items)


@seeded
@given(st.integers(-(10**13), 10**13), st.sampled_from([",.", " ,", "\xa0,", ".,", "'."]))
def test_money_in_any_notation(cents, marks):
    assert parse_amount(f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))) == cents / 100
