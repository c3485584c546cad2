"""Parents that the codes themselves show."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache
from itertools import islice

from workbooks.codes import spelling_of

PADDING = "0.-/_"
RANGE = re.compile(r"([A-Z]?\d+)-([A-Z]?\d+)")
SECTION_WORDS = "|".join(map(spelling_of, ["Раздел", "Класс", "Глава", "Section", "Chapter", "Kapitel"]))
SECTION = re.compile(f"(?:{SECTION_WORDS})?(?:[A-Z]|[IVXL]+)")
CHECKED = re.compile(r"\d{6,}-\d")
LAST_NUMBER = re.compile(r"(.*\D)?([1-9]\d)")
# The last zero of 28.30 is a digit like any other; in longer codes, trailing zeros mark a heading.
PADDED_FROM_DIGITS = 8
LONGEST_STEP = 3
MOST_RANGES = 2000


def infer_parents(codes: Sequence[str]) -> dict[str, str | None]:
    """The nearest listed prefix or zero-padded heading, else a range. `codes` are in the file's order."""
    listed = _without_check_digits({spelling_of(code): code for code in codes})
    ranges = _ranges(listed)
    sections = _opening_sections(listed)
    # Chapter I is no prefix of I10, as section A is of A01.
    numerals = sections if any(section.endswith("II") for section in sections) else ()
    plain = dict.fromkeys(code for code in listed if code not in ranges and code not in numerals)
    is_outline = _is_outline(plain)
    headings = {} if is_outline else _headings(plain)
    parents = {code: _nearest_above(code, plain, headings, is_outline) for code in plain}
    if _are_record_numbers(parents):
        parents |= dict.fromkeys(filter(str.isdecimal, plain))
    around = _Ranges(ranges)
    parents = {code: parents.get(code) or around.narrowest(code) for code in listed}
    _hang_on_sections(parents, sections)
    return {listed[code]: listed[parent] if parent else None for code, parent in parents.items()}


def _without_check_digits(listed: dict[str, str]) -> dict[str, str]:
    """In CPV's 03111000-2 the last digit only guards against typing errors."""
    if sum(bool(CHECKED.fullmatch(code)) for code in listed) < 0.9 * len(listed):
        return listed
    bare = {code[:-2] if CHECKED.fullmatch(code) else code: written for code, written in listed.items()}
    return bare if len(bare) == len(listed) else listed


def _are_record_numbers(parents: dict[str, str | None]) -> bool:
    """Some ids begin like others by chance, but in a numeric scheme most codes have a parent close by."""
    numbers = [code for code in parents if code.isdecimal()]
    close = sum(len(code) - len(parents[code] or "") <= LONGEST_STEP for code in numbers if parents[code])
    return close * 3 < len(numbers)


def _is_outline(codes: Collection[str]) -> bool:
    """Whether numbers simply count on, so that 1.9, 1.10 and 1.11 are siblings, unlike 01.1 and 01.11."""
    numbered = [(found[1] or "", int(found[2])) for code in codes if (found := LAST_NUMBER.fullmatch(code))]
    follows = [number for start, number in numbered if f"{start}{number - 1}" in codes]
    is_padded = any(re.search(r"\D0\d$", code) for code in codes)
    return not is_padded and 10 in follows and len(follows) >= 0.8 * len(numbered)


def _headings(codes: Collection[str]) -> dict[str, str]:
    """Zero-padded codes by what is left without the padding: `330` for 330.00.00.00.000."""
    figures = [code for code in codes if not code.isalpha()]
    pads_to_one_width = len(set(map(len, figures))) == 1 and any(code.endswith("00") for code in figures)
    headings: dict[str, str] = {}
    for code in figures:
        stem = code.rstrip(PADDING) or code[:1]
        # After 10101509, 10101510 is just the next one.
        if stem == code or (len(stem) == len(code) - 1 and f"{code[:-2]}09" in codes and code.isdecimal()):
            continue
        if pads_to_one_width or code.endswith(".00.00") or sum(map(str.isdigit, code)) >= PADDED_FROM_DIGITS:
            headings.setdefault(stem, code)
    return _with_own_zeros(headings, codes) if pads_to_one_width else headings


def _with_own_zeros(headings: dict[str, str], codes: Collection[str]) -> dict[str, str]:
    """30000000 is `30`, and so beside 31000000 and not above it, if there are codes such as 30100000."""
    stems = {code.rstrip(PADDING) for code in codes if code.isdecimal()}
    inner_zeros = {stem[:place] for stem in stems for place, digit in enumerate(stem) if digit == "0"}
    # One such code deep in a branch may be a slip of the publisher, so most branches of its depth must agree.
    crowded = [stem for stem in headings if any(stem + digit in stems for digit in "123456789")]
    depths = Counter(map(len, crowded))
    widened = Counter(len(stem) for stem in crowded if stem in inner_zeros)
    wide = {length for length, count in widened.items() if 2 * count > depths[length]}
    if {1, 3} <= wide:  # two digits a level, as in UNSPSC
        wide |= {5, 7, 9}
    return {stem + "0" * (len(stem) in wide): code for stem, code in headings.items()}


def _nearest_above(
    code: str, codes: Collection[str], headings: dict[str, str], is_outline: bool
) -> str | None:
    stem = code.rstrip(PADDING)
    # In ОКПД2, 01.11.31.111 is under 01.11.31.110, but that is beside 01.11.31.100 and not under it.
    base = code.rpartition(".")[0]
    beside = range(len(base), len(code) - 1) if base in codes else ()
    for length in range(len(code) - 1, 0, -1):
        start, following = code[:length], code[length]
        splits_a_number = start[-1].isdigit() and following.isdigit()
        splits_a_word = start[-1].isalpha() and following.isalpha() and len(code) > 4
        if start in codes and not (is_outline and splits_a_number) and not splits_a_word:
            return start
        if start in headings and length < len(stem) and length not in beside:
            return headings[start]
    return None


def _ranges(codes: Collection[str]) -> dict[str, tuple[str, str]]:
    """Codes such as A00-A09 and 31-33, but not 01-02 under 01."""
    spans = {code: (found[1], found[2]) for code in codes if (found := RANGE.fullmatch(code))}
    ranges = {
        code: (low, high)
        for code, (low, high) in spans.items()
        if len(low) == len(high) and low <= high and (low[0].isalpha() or low not in codes)
    }
    return ranges if len(ranges) <= min(len(codes) * 2 / 3, MOST_RANGES) else {}


class _Ranges:
    def __init__(self, ranges: dict[str, tuple[str, str]]) -> None:
        self.ranges = ranges
        self.width = max((len(low) for low, _ in ranges.values()), default=0)
        self.between = cache(self._between)

    def narrowest(self, code: str) -> str | None:
        first, last = self.ranges.get(code, (code[: self.width], code[: self.width]))
        return next((other for other in self.between(first, last) if other != code), None)

    def _between(self, first: str, last: str) -> list[str]:
        """Those that start last come first and, of those, the one that ends first."""
        around = [
            other
            for other, (low, high) in self.ranges.items()
            if len(first) >= len(low) and low <= first[: len(low)] and last[: len(high)] <= high
        ]
        around.sort(key=lambda other: self.ranges[other][1])
        return sorted(around, key=lambda other: self.ranges[other][0], reverse=True)


def _opening_sections(codes: Collection[str]) -> set[str]:
    """Sections do not show in the codes under them, but an official list puts each before its classes."""
    opening = [bool(SECTION.fullmatch(code)) for code in islice(codes, 2)]
    return set(filter(SECTION.fullmatch, codes)) if opening == [True, False] else set()


def _hang_on_sections(parents: dict[str, str | None], sections: set[str]) -> None:
    section = None
    for code, parent in parents.items():
        if code in sections:
            section, parents[code] = code, None
        elif parent is None and not code.isalpha():
            parents[code] = section
