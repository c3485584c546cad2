import pytest

from classifier.text.amounts import decimal_mark_of, parse_amount


@pytest.mark.parametrize(
    ("cell", "amount"),
    [
        ("1 234,56", 1234.56),
        ("1\xa0234\u202f567,8", 1234567.8),
        ("1,234.56", 1234.56),
        ("1.234,56", 1234.56),
        ("1'234.56", 1234.56),
        ("1,234,567", 1234567),
        ("1,234", 1234),
        ("0,125", 0.125),
        ("1 234,567", 1234.567),
        ("12,5", 12.5),
        ("$980.50", 980.5),
        ("500 руб.", 500),
        ("500р.", 500),
        ("−12,00 ₽", -12),
        ("(1,200.00)", -1200),
        ("1.25E+04", 12500),
        ("１２．５", 12.5),
        (7, 7),
        ("", None),
        ("Call", None),
        ("01.02.2024", None),
        ("1,2,3", None),
        (True, None),
        (float("nan"), None),
    ],
)
def test_amount(cell, amount):
    assert parse_amount(cell) == amount


@pytest.mark.parametrize(
    ("column", "amount"),
    [
        (["1.300", "12,50"], 1300),
        (["1.300", "12.50"], 1.3),
        (["1,300", "12,5"], 1.3),
        (["1,300", "9.5"], 1300),
    ],
)
def test_the_column_settles_an_ambiguous_amount(column, amount):
    assert parse_amount(column[0], decimal_mark_of(column)) == amount
