"""`keta inspect` on the kept cases and on published lists."""

import json

import pytest
from click.testing import CliRunner

from keta import cli
from tests.workbooks.samples import CASES
from tests.workbooks.test_cases import READINGS
from tests.workbooks.test_published_lists import KEPT, REAL_LISTS, expected_of


def inspected(path, kind):
    return json.loads(CliRunner().invoke(cli.keta, ["inspect", str(path), "--as", kind, "--json"]).stdout)


@pytest.mark.parametrize("name", READINGS)
def test_names(name):
    (found,) = inspected(CASES / name, "names")
    assert (found["items"], found["first_text"], found["questions"]) == (*READINGS[name][:2], [])


def test_many_sheets_and_examples():
    assert len(inspected(CASES / "names-125-sheets.xlsx", "names")) == 125
    (found,) = inspected(CASES / "examples-label-in-a-list.jsonl", "names")
    assert (found["items"], found["items_with_code"]) == (4, 3)


@pytest.mark.parametrize("name", KEPT)
def test_rubricator(name):
    found, codes = inspected(CASES / f"rub-{name}", "rubricator"), KEPT[name][1].split()
    roots = [code for code in codes if "<" not in code]
    assert (found["ready"], found["codes"], found["roots"]) == (True, len(codes), len(roots))


@pytest.mark.parametrize("name", REAL_LISTS)
def test_published_list(shared, name):
    found, expected = inspected(shared / "data/lists" / name, "rubricator"), expected_of(shared, name)
    assert (found["ready"], found["codes"], found["roots"]) == (True, expected["codes"], expected["roots"])


def test_a_dictionary_with_an_unknown_header_and_counts():
    found = inspected(CASES / "dict-unknown-header-count-column.csv", "dictionary")
    assert found["entries"] == 3
    assert [len(entry["synonyms"]) for entry in found["sheets"][0]["sample"]] == [1, 1, 1]
