"""Comparing the values that a code allows, such as `3;5;7`, with what a row's own cell says."""

import re
from functools import lru_cache
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from classifier.text.identity import fold

# A lone comma may be a decimal one, or part of a title.
NUMBERS_WITH_COMMAS = re.compile(r"\d+(, +\d+)+|\d+(,\d+){2,}")
NUMBER = re.compile(r"-?\d{1,15}([.,]\d+)?")
GROUP = r"(?:амортизационная|группа|гр\.?|класс|категория|group|class|category|№)"
NUMBERED = re.compile(rf"(?:{GROUP} ?)*(\d+|\w+)(?:-?(?:ая|я|ый|й|st|nd|rd|th))?(?: {GROUP})*(?: ?\(.*\))?")
NUMERALS = [
    "i первая первый first",
    "ii вторая второй second",
    "iii третья третий third",
    "iv четвертая четвертый fourth",
    "v пятая пятый fifth",
    "vi шестая шестой sixth",
    "vii седьмая седьмой seventh",
    "viii восьмая восьмой eighth",
    "ix девятая девятый ninth",
    "x десятая десятый tenth",
]
NUMBER_OF = {word: number for number, words in enumerate(NUMERALS, 1) for word in words.split()}


class ValueFinding(TextChoices):
    AGREES = "agrees", _("Agrees with the file")
    DIFFERS = "differs", _("Differs from the file")
    BLANK = "blank", _("The file has no value")
    UNKNOWN = "unknown", _("The code has no value")


class RowValue(NamedTuple):
    """A row's value of one attribute."""

    value: str
    """The code's whole list, until the file or a person has chosen from it."""
    written: str
    finding: str
    allowed: str
    choice: str = ""
    """Empty unless a person must choose: then `open` or `made`."""
    chosen_by: str = ""


@lru_cache(maxsize=4096)
def values_in(allowed: str) -> tuple[str, ...]:
    separator = "," if NUMBERS_WITH_COMMAS.fullmatch(allowed.strip()) else r"[;|\n]"
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split(separator, allowed)))))


@lru_cache(maxsize=4096)
def meaning_of(written: str) -> str | float:
    """Equal for `4`, `04`, `4,0`, `IV` and «Четвертая группа (свыше 5 лет)»."""
    text = fold(written)
    if NUMBER.fullmatch(text):
        return float(text.replace(",", "."))
    if numbered := NUMBERED.fullmatch(text):
        return float(numbered[1]) if numbered[1].isdecimal() else NUMBER_OF.get(numbered[1], text)
    return text


@lru_cache(maxsize=65536)
def compare(allowed: str, written: str) -> RowValue:
    values = values_in(allowed)
    if not values:
        return RowValue("", written, ValueFinding.UNKNOWN.value, "")
    for value in values:
        if written and meaning_of(value) == meaning_of(written):
            return RowValue(value, written, ValueFinding.AGREES.value, allowed)
    finding = ValueFinding.DIFFERS if written else ValueFinding.BLANK
    return RowValue(allowed, written, finding.value, allowed, "open" if len(values) > 1 else "")
