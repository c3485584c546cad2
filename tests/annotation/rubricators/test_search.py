import pytest

from annotation.rubricators.edits import add_code, set_retired
from annotation.rubricators.search import search_codes
from tests.builders import CODES, make_rubricator

MORE = [
    ("3", "Замки дверные", None),
    ("16 361", "Ножки для столов и шкафов", None),
    ("4", "Office chairs", None),
]


@pytest.fixture
def rubricator(db):
    return make_rubricator(CODES + MORE)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("1.", ["1", "1.1", "1.2", "1.3"]),
        ("163", ["16 361"]),
        ("столов", ["1.1", "16 361"]),
        ("ножка стола", ["16 361", "1.1"]),
        ("кресел", ["1.2"]),
        ("замок", ["3"]),
        ("ноут", ["2.1"]),
        ("принетр", ["2.2"]),
        ("CHAIR", ["4"]),
    ],
)
def test_finds(rubricator, query, first):
    assert [node.code for node in search_codes(rubricator, query)][: len(first)] == first


@pytest.mark.parametrize("query", ["", "%", "вертолёт"])
def test_finds_nothing(rubricator, query):
    assert search_codes(rubricator, query) == []


def test_follows_edits(rubricator, user):
    assert search_codes(rubricator, "диван") == []
    sofa = add_code(rubricator, "1.4", "Диваны", by=user)
    assert [node.code for node in search_codes(rubricator, "диван")] == ["1.4"]
    set_retired(sofa, True, by=user)
    assert search_codes(rubricator, "диван") == []
    assert len(search_codes(rubricator, "диван", retired=True)) == 1
