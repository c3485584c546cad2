"""What `between` compares: numbers and dates, as people write them."""

import re
from datetime import date
from math import inf
from typing import NamedTuple

from classifier.messages import InputError, gettext_noop
from classifier.text.amounts import PLAIN, parse_amount

ISO_DATE = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?:[ T][\d:.]+)?")
DOTTED_DATE = re.compile(r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})(?: [\d:]+)?")
# Tried in this order, since a dash may also be a minus or a part of a date, and a space may part thousands.
SEPARATORS = [re.compile(each) for each in (r"\.{2,3}|…|;", r"\s(?:and|to|и|до|[-–—])\s", r"(?<=\d)[-–—]")]


class Quantity(NamedTuple):
    """All dates sort after all numbers, so that no range of one kind holds the other."""

    is_date: bool
    size: float


def cell_quantity(text: str, decimal_comma: bool) -> Quantity | None:
    """A lone point parts decimals in any language, since a workbook's own numbers are spelt so."""
    return quantity_in(text, decimal_comma and "," in text)


def quantity_in(text: str, decimal_comma: bool) -> Quantity | None:
    """`decimal_comma` settles `1,234` and `1.234`."""
    if PLAIN.fullmatch(text):  # nearly every cell of a column of prices
        return Quantity(False, float(text))
    if found := ISO_DATE.fullmatch(text) or DOTTED_DATE.fullmatch(text):
        try:
            return Quantity(True, date(*map(int, found.group("year", "month", "day"))).toordinal())
        except ValueError:
            return None
    number = parse_amount(text, "," if decimal_comma else ".")
    return None if number is None else Quantity(False, number)


def range_in(value: str, decimal_comma: bool = False) -> tuple[Quantity, Quantity]:
    """Both ends belong to it, and either may be left out: `100..500`, `100..`, `..2020-12-31`."""
    for separator in SEPARATORS:
        sides = [side.strip() for side in separator.split(value)]
        ends = [quantity_in(side, decimal_comma) for side in sides if side]
        if len(sides) == 2 and all(ends) and len({end.is_date for end in ends if end}) == 1:
            given = list(filter(None, ends))
            low = given[0] if sides[0] else given[0]._replace(size=-inf)
            high = given[-1] if sides[1] else given[0]._replace(size=inf)
            return min(low, high), max(low, high)
    raise InputError(
        gettext_noop("“%(value)s” is not a range. Write two numbers or dates as 100..500, or one as 100.."),
        value=value,
    )
