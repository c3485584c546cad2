import pytest

from classifier import InputError
from classifier.hierarchy import Hierarchy
from classifier.rules.rule import Condition, Rule
from tests.workbooks.samples import save_xlsx
from workbooks.formats.opener import open_book
from workbooks.rules import read_rules, write_rules

CODES = Hierarchy.flat(["01", "01.1", "01.10", "02"])
RULES = [
    Rule(
        "give", "01.10", [Condition("has", "стол|парта"), Condition("not is", "=A;-1", "Счёт")], "Приказ", "a"
    ),
    Rule("review", (), [Condition("between", "-5..5", "Цена")], name="b"),
    Rule("never", ["01", "02"], name="c"),
]


def read(path):
    with open_book(path) as book:
        return read_rules(book, CODES)


def from_text(tmp_path, text):
    (tmp_path / "rules.csv").write_text(text, "utf-8")
    return read(tmp_path / "rules.csv")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_what_is_written_is_read(tmp_path, format):
    with (tmp_path / f"rules.{format}").open("wb") as out:
        write_rules(out, RULES, format)
    assert read(tmp_path / f"rules.{format}") == RULES


def test_a_file_as_people_type_it(tmp_path):
    text = """Правила бухгалтерии;;;;;;

Code;Action;Column;Test;Value;Note;Rule
01.10;Give;;HAS;стол|парта;Приказ;a
;review;Цена;between;-5..5;;b
;;Счёт;Not  is;"=A;-1";;A
01 | 02;never;;;;;c
"""
    assert from_text(tmp_path, text) == RULES


def test_every_faulty_row_is_named(tmp_path):
    rows = [",like,x,give,02,", ",has,x,give,09,", ",has,x,give,02,a", ",has,y,give,01,a", ",has,x,,02,"]
    with pytest.raises(InputError) as refusal:
        from_text(tmp_path, "\n".join(["column,test,value,action,code,rule", *rows]))
    assert [row for row, _ in refusal.value.problems] == [2, 3, 4, 6]


def test_a_code_that_a_spreadsheet_made_ambiguous_is_refused(tmp_path):
    save_xlsx(tmp_path / "rules.xlsx", [["test", "value", "action", "code"], ["has", "стол", "give", 1.1]])
    with pytest.raises(InputError, match=r"Row 2: 1\.1 fits several codes"):
        read(tmp_path / "rules.xlsx")


def test_another_kind_of_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="not a file of rules"):
        from_text(tmp_path, "text,code\nСтол,01")
