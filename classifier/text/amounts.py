"""Amounts as accountants write them: `1 234,56`, `1,234.56`, `(500 руб.)`."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

CURRENCY = re.compile(
    r"[$€£₽₺¥₴₸元]|(?<![^\W\d])(?:руб(?:лей|ля|ль)?|р|грн|тг|rub|rur|usd|eur|tl)\b\.?", re.I
)
SPACING = re.compile(r"[\s'’]")
NEGATIVE = re.compile(r"[-−–](.+)|\((.+)\)|(.+)-")
WITH_POINT = re.compile(r"(\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?(?<=\d)([eE][-+]?\d\d?)?", re.A)
SWAPPED_MARKS = str.maketrans(",.", ".,")
PLAIN = re.compile(r"\d{1,15}(\.\d\d?)?", re.A)
DECIMALS = re.compile(r"\d([.,])(?:\d\d?|\d{4,})(?![\d.,])|(?:(?<![\d.,])0|\d{4}|\d\s\d{3})([.,])\d")
THOUSANDS = re.compile(r"\d([.,])\d{3}[.,]\d")
THREE_DIGITS = re.compile(r"[.,]\d{3}")
SPACED_WITH_COMMA = re.compile(r"\d\s\d{3},")


def parse_amount(cell: object, decimal_mark: str = ".") -> float | None:
    """`decimal_mark` only settles `1,234` and `1.234`, which can be read either way."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return float(cell) if math.isfinite(cell) else None
    if not isinstance(cell, str) or not 0 < len(cell) < 40:
        return None
    if PLAIN.fullmatch(cell):
        return float(cell)
    digits = SPACING.sub("", CURRENCY.sub("", unicodedata.normalize("NFKC", cell)))
    negative = NEGATIVE.fullmatch(digits)
    if negative:
        digits = "".join(negative.groups(""))
    readings = [digits, digits.translate(SWAPPED_MARKS)]
    if decimal_mark == "," or SPACED_WITH_COMMA.search(cell):
        readings.reverse()
    for reading in filter(WITH_POINT.fullmatch, readings):
        amount = float(reading.replace(",", ""))
        return -amount if negative else amount
    return None


def reads_two_ways(text: str) -> bool:
    """As `1,234` and `1.234` do."""
    return bool(THREE_DIGITS.search(text)) and parse_amount(text, ".") != parse_amount(text, ",")


def decimal_mark_of(column: Iterable[str]) -> str | None:
    """As the column's unambiguous amounts have it: `12,5`, `0,125`, `1.234.567`. None if there are none."""
    marks: Counter[str] = Counter()
    for text in column:
        if found := DECIMALS.search(text):
            marks[found[1] or found[2]] += 1
        elif found := THOUSANDS.search(text):
            marks[found[1].translate(SWAPPED_MARKS)] += 1
    return None if not marks else "," if marks[","] > marks["."] else "."
