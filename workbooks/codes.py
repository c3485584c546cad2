"""Find a code in a rubricator, however a person or a spreadsheet has spelled it."""

import re
from collections.abc import Callable, Hashable, Iterable
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from string import ascii_letters, digits
from typing import TYPE_CHECKING

from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.hierarchy import Node

# Cyrillic letters typed for the Latin ones that they look like, and dashes for a hyphen.
LOOKALIKES = str.maketrans("АВЕКМНОРСТХ–—−‑", "ABEKMHOPCTX----")
# Chinese and Japanese keyboards type these in place of the ASCII ones.
FULL_WIDTH = {ord(plain) + 0xFEE0: plain for plain in f"{digits}{ascii_letters}.-"}
WRAPPED = re.compile(r"""=?"(.*)"|'(.*)|<(\w+:\S+)>""")
NUMBER = re.compile(r"\d{1,20}(\.\d{1,20})?")
# How a spreadsheet saves a number to CSV: no leading zeros, and no trailing ones but a lone ".0".
SAVED_NUMBER = re.compile(r"(0|[1-9]\d{0,19})([.,](0|\d{0,19}[1-9]))?")
DATE_PARTS = re.compile(r"(\d{1,4})[-./](\d{1,2})(?:[-./](\d{1,4}))?")
ISO_DATE = re.compile(r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)([ T]00:00:00)?")
DOTTED_DATE = re.compile(r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})")
NAMED_MONTH = re.compile(r"(?:(\d\d?)[-. ])?([^\W\d]{3})\w*\.?(?:[-. ](\d\d))?")
MONTHS = {
    name: number
    for names in (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        "янв фев мар апр май июн июл авг сен окт ноя дек",
    )
    for number, name in enumerate(names.split(), 1)
}
SECTION_WORD = "(?i:раздел|класс|глава|section|chapter|abschnitt|kapitel)"
SECTION_MARK = "(?:[A-ZА-Я]|[IVXL]+)"
CODE_AND_TITLE = re.compile(
    rf"""
    (?: ( {SECTION_WORD}\ {SECTION_MARK}
        | (?!\S*[^\W\d]{{5}}) (?=\S*\d) \w[\w./+*†-]*? (?:\ \d+)*     # 01.1, A00-A09, 16 3612254
        | (?:[A-Z]|[IVXL]+) (?=[.):]?\s+[-–—:A-ZА-Я]) )               # "A Farming", but not "A la carte"
    (?: [.)]?\s*[:：]\s* (?!\d) | [.)]?\s+[-–—:]\s+ | [.)]?\s+ (?![A-Z]?\d[\d.,-]*(?:\s|$)) ) )
    ( (?=.*[^\W\d]{{2}}) .+ )
    """,
    re.S | re.X,
)
PATH_SEPARATOR = re.compile(r"\s*(?:->|[/>\\|»→])\s*")
RECENT_YEARS = 10

Fits = tuple[str, ...]


def spelling_of(code: str) -> str:
    """The same for `16 3612254` and `163612254`."""
    spelling = "".join(code.split())
    if not spelling.isascii():
        spelling = spelling.translate(FULL_WIDTH).upper().translate(LOOKALIKES)
    return spelling.upper().rstrip(".")


def unwrapped(written: str) -> str:
    """`01.10` for `="01.10"` and `'01.10`, which keep it from becoming a number, and for `０１.１０`."""
    wrapped = WRAPPED.fullmatch(written)
    code = "".join(wrapped.groups("")) if wrapped else written
    return code if code.isascii() else code.translate(FULL_WIDTH)


def split_code(text: str) -> tuple[str, str] | None:
    """`01.1 Bread`, `71: Gardeners` or `Section A. Farming` as a code and its title."""
    found = CODE_AND_TITLE.fullmatch(text)
    return (unwrapped(found[1]), found[2]) if found else None


class CodeMatcher:
    def __init__(self, nodes: Iterable["Node"]) -> None:
        self.titles = {node.code: node.title for node in nodes}
        self.match = lru_cache(maxsize=200_000)(self._match)

    def _match(self, written: str, is_number: bool = False) -> Fits:
        """The codes that fit: none, one, or several where the cell has lost what told them apart."""
        if is_number:
            return self._as_number(written) or self._as_date(written) or self._as_text(written)
        written = unwrapped(written)
        if fits := self._as_text(written):
            return fits
        if SAVED_NUMBER.fullmatch(written):
            return self._as_number(written.replace(",", ".")) or self._by_digits.get(written, ())
        titled = split_code(written)
        return (
            self._as_text(written.replace(",", "."))
            or self._as_date(written)
            or self._by_digits.get(spelling_of(written), ())
            or (self._as_text(titled[0]) if titled else ())
            or self._by_title.get(fold(written), ())
        )

    def _as_text(self, written: str) -> Fits:
        return (written,) if written in self.titles else self._by_spelling.get(_path_spelling(written), ())

    def _as_number(self, written: str) -> Fits:
        return self._by_value.get(Decimal(written), ()) if NUMBER.fullmatch(written) else ()

    def _as_date(self, written: str) -> Fits:
        for readings in _date_readings(written):
            if fits := [code for parts in readings for code in self._by_parts.get(parts, ())]:
                return tuple(dict.fromkeys(fits))
        return ()

    @cached_property
    def _by_spelling(self) -> dict[Hashable, Fits]:
        return self._index(_path_spelling)

    @cached_property
    def _by_value(self) -> dict[Hashable, Fits]:
        return self._index(
            lambda code: Decimal(found[0]) if (found := NUMBER.fullmatch(spelling_of(code))) else None
        )

    @cached_property
    def _by_digits(self) -> dict[Hashable, Fits]:
        """`011111110` for `01.11.11.110`. Short codes would match by chance."""
        return self._index(
            lambda code: bare if len(bare := re.sub(r"[-.]", "", spelling_of(code))) > 5 else None
        )

    @cached_property
    def _by_parts(self) -> dict[Hashable, Fits]:
        return self._index(
            lambda code: (
                tuple(int(n) for n in found.groups() if n) if (found := DATE_PARTS.fullmatch(code)) else None
            )
        )

    @cached_property
    def _by_title(self) -> dict[Hashable, Fits]:
        return self._index(lambda code: fold(self.titles[code]) or None)

    def _index(self, key_of: Callable[[str], Hashable | None]) -> dict[Hashable, Fits]:
        index: dict[Hashable, list[str]] = {}
        for code in self.titles:
            if (key := key_of(code)) is not None:
                index.setdefault(key, []).append(code)
        return {key: tuple(codes) for key, codes in index.items()}


def _path_spelling(code: str) -> str:
    return spelling_of(PATH_SEPARATOR.sub("/", code))


def _date_readings(written: str) -> list[list[tuple[int, ...]]]:
    """What may have been typed to give this date, the likelier readings first."""
    named = NAMED_MONTH.fullmatch(written.lower())
    if named and named[2] in MONTHS:
        month = MONTHS[named[2]]
        if named[1] and named[3]:
            return [[(int(named[1]), month, int(named[3]))]]
        if named[1]:
            return [[(int(named[1]), month), (month, int(named[1]))]]
        return [[(month, int(named[3]))]] if named[3] else []
    found = ISO_DATE.fullmatch(written) or DOTTED_DATE.fullmatch(written)
    if not found:
        return []
    day, month, year = (int(found[part]) for part in ("day", "month", "year"))
    dated: list[tuple[int, ...]] = [(day, month, year % 100), (day, month, year), (year, month, day)]
    if day == 1 and year % 100 > 12:
        dated += [(month, year % 100), (month, year)]
    # Typed without a year, a date gets the current one.
    yearless: list[tuple[int, ...]] = [(day, month)]
    month_first: list[tuple[int, ...]] = [(month, day), (month, day, year % 100)]
    is_recent = 0 <= date.today().year - year <= RECENT_YEARS
    return [dated + yearless, month_first] if is_recent else [dated, yearless, month_first]
