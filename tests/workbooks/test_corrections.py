import openpyxl
import pytest

from classifier.hierarchy import Node
from tests.workbooks.samples import code, items_of, save_xlsx
from workbooks.coded.answers import KetaAnswer
from workbooks.coded.returned import ChangedCodes

NODES = [Node("01.10", "Desks"), Node("01.10.1", "Desks"), Node("02", "Chairs"), Node("03", "Lamps")]


@pytest.mark.parametrize(
    ("edits", "proposed", "changed"),
    [
        ({}, [], False),
        ({}, ["01.10"], False),
        ({"B2": 1.1}, ["01.10"], False),
        ({"B2": None}, [], False),
        ({"C2": "A title since renamed"}, [], False),
        ({"B2": "03"}, [], True),
        ({"B2": 3}, [], True),
        ({"B2": "01.10.1"}, [], True),
        ({"B2": "99"}, [], True),
        ({"B2": "03", "C2": None}, [], True),
        ({"B2": "03", "C2": "Lamps"}, ["01.10"], True),
        ({"B2": "03", "C2": None, "D2": None, "E2": None, "F2": None}, [], True),
    ],
)
def test_a_changed_code_is_told_from_a_prediction(tmp_path, edits, proposed, changed):
    source = save_xlsx(tmp_path / "a.xlsx", [["text"], ["Oak desk"]])
    coded = code(
        source,
        tmp_path / "b.xlsx",
        answer=lambda _: [KetaAnswer("01.10", "Desks", 0.9, "auto", ["01.10.1", "02"])],
    )
    workbook = openpyxl.load_workbook(coded)
    for place, value in edits.items():
        workbook.active[place] = value
    workbook.save(coded)
    (item,) = items_of(coded)
    assert item.code == ""
    assert ChangedCodes(NODES).changed_code(item.keta, proposed) is changed
