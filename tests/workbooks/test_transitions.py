import pytest

from classifier.hierarchy import Hierarchy
from classifier.messages import InputError
from tests.workbooks.samples import grid, save_xlsx
from workbooks.codes import CodeMatcher
from workbooks.formats.opener import open_book
from workbooks.transitions import read_transition_key

PAIRS = [("16 100", "31.01"), ("16 200", "31.02"), ("16 200", "31.09")]


def read(tmp_path, drawing, *matchers):
    return read_transition_key(open_book(save_xlsx(tmp_path / "key.xlsx", grid(drawing))), *matchers)


@pytest.mark.parametrize(
    "drawing",
    [
        "old|new\n16 100|31.01\n16 200|31.02\n16 200|31.09\n16 200|31.09",
        "Новый код|Старый код\n31.01|16 100\n31.02; 31.09|16 200",
        "16 100|31.01\n16 200|31.02, 31.09",
        "16 100 -> 31.01\n16 200 → 31.02 или 31.09",
        "old|new\n16 100|31.01 Desks, tables\n16 200|31.02,31.09\n16 300|none",
        "old|new\n16 100|'31.01\n16 200|31.02 31.09",
        "Старый код|Новый код 1|Новый код 2\n16 100|31.01|\n16 200|31.02|31.09",
        """Переходный ключ
        №|ОКОФ-1994||ОКОФ-2014|
        |Код|Наименование|Код|Наименование
        1|16 100|Столы|31.01|Мебель для офисов
        2|16 200|Шкафы|31.02|Мебель кухонная
        3|||31.09|Мебель прочая
        4|16 300|Счеты|Не является основными фондами|""",
    ],
)
def test_key(tmp_path, drawing):
    assert read(tmp_path, drawing) == PAIRS


def test_rubricators_tell_the_columns_apart_and_spell_the_codes(tmp_path):
    old, new = (CodeMatcher(Hierarchy.flat(codes)) for codes in (["16 100", "16 200"], ["31.01", "31.10"]))
    assert read(tmp_path, "31.01|16100\n31.1|16200", old, new) == [("16 100", "31.01"), ("16 200", "31.10")]


def test_file_that_is_no_key(tmp_path):
    with pytest.raises(InputError, match="needs a column of old codes and one of new codes"):
        read(tmp_path, "Код|Наименование\n31.01|Столы письменные\n31.02|Шкафы для одежды")
