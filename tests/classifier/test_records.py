import pytest

import classifier
from classifier.records import Record, cells_in


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ({"Supplier": " Acme ", "Other": "x"}, {"Supplier": "Acme"}),
        ({" SUPPLIER": "Acme", "unit  price": 12.5}, {"Supplier": "Acme", "Unit price": "12.5"}),
        ({"supplier": "a", "Supplier": "b"}, {"Supplier": "b"}),
        ({"Supplier": None, "Unit price": float("nan")}, {}),
        ({"Supplier": 101.0, "Unit price": 0}, {"Supplier": "101", "Unit price": "0"}),
    ],
)
def test_cells_are_found_by_their_columns_names(given, read):
    assert cells_in(given, ["Supplier", "Unit price"]) == read


def test_a_model_without_context_reads_only_the_name():
    model = classifier.train([("Office chair", "31"), ("Laptop", "26")])
    answers = model.classify(["Red chair", Record("Red chair", {"a": 1}), {"text": "Red chair", "a": 2}])
    assert answers[0].code == "31"
    assert answers == [answers[0]] * 3
