import pytest

from classifier.context.columns import ContextColumn
from classifier.text import get_language


@pytest.mark.parametrize(
    ("cells", "kind", "views"),
    [
        (["Hour", "Week", "Hour"], "category", ["value"]),
        ([f"{number} 200,50 руб." for number in range(1, 30)], "number", ["value", "size"]),
        ([str(561700 + number) for number in range(30)], "number", ["value", "size", "start"]),
        (["101.34.1", "101.36.1", "101.38.2"], "category", ["value", "start"]),
        ([f"Supplier {number % 20}" for number in range(100)], "category", ["value", "words", "titles"]),
        ([f"For room {number}" for number in range(30)], "text", ["value", "words", "titles"]),
    ],
)
def test_the_kind_follows_from_the_cells(cells, kind, views):
    assert ContextColumn.of("column", cells)[1:3] == (kind, views)


def test_a_number_is_the_same_however_it_is_written():
    column = ContextColumn.of("price", [f"{number}00.50" for number in range(1, 65)])
    read = [column.features(cell, get_language("en"))[:2] for cell in ("1200.5", "1 200,50", "$1,200.50")]
    assert read == [[["1200.5"], ["5", "~1"]]] * 3
