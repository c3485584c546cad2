import pandas as pd
import polars as pl
import pytest

import classifier
from classifier import Hierarchy, InputError, Node


@pytest.fixture(scope="module")
def model():
    hierarchy = Hierarchy([Node("01", "Chairs"), Node("02", "Laptops")])
    return classifier.train(
        [("Office chair", "01"), ("Laptop", "02"), ("101", "02")], hierarchy, language="en"
    )


@pytest.mark.parametrize("blank", [None, float("nan"), pd.NA, "  "])
def test_a_pandas_frame_keeps_its_index_and_is_left_as_it_was(model, blank):
    frame = pd.DataFrame({"name": ["Laptop", blank, "Folding chair"], "price": [1, 2, 3]}, index=[9, 9, 4])
    coded = model.classify_frame(frame, "name")
    assert list(frame.columns) == ["name", "price"]
    assert coded.index.tolist() == [9, 9, 4]
    assert coded["keta_code"].tolist() == ["02", "", "01"]
    assert coded["keta_title"].tolist() == ["Laptops", "", "Chairs"]
    assert coded["keta_status"].tolist() == ["known", "empty", "review"]
    assert coded["keta_confidence"].isna().tolist() == [False, True, False]
    assert model.classify_frame(coded, "name").equals(coded)


def test_a_polars_frame(model):
    coded = model.classify_frame(pl.DataFrame({"name": ["Laptop", None]}), "name")
    assert coded.rows() == [
        ("Laptop", "02", "Laptops", 1.0, "known", "01"),
        (None, "", "", None, "empty", ""),
    ]


@pytest.mark.parametrize("library", [pd, pl])
def test_numbers_are_names_and_a_frame_may_have_no_rows(model, library):
    frame = library.DataFrame({"name": [101.0, None]})
    assert model.classify_frame(frame, "name")["keta_status"].to_list() == ["known", "empty"]
    assert model.classify_frame(frame.head(0), "name").shape == (0, 6)
    with pytest.raises(InputError, match="It has: 'name'"):
        model.classify_frame(frame, "title")
