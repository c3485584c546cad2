"""Where what a spreadsheet shows is not what it stores: zeros that a format adds, and footnote marks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from workbooks.cells import Cell, FormattedNumber

LITERAL = r'\\.|"[^"]*"|[- /]'
DIGITS_AND_LITERALS = re.compile(rf"(?:[0#.]|{LITERAL})+")
TOKEN = re.compile(rf"[0#.]|{LITERAL}")
DECIMALS_ONLY = re.compile(r"0\.0+")
LARGEST_DECIMAL_CODE = 1000

MARK = re.compile(r"\s*(?:[(\[]?(?:\d{1,2}|[^\W\d]|[*†‡]+)[)\]]?[,;\s]*){1,3}")
POWER = re.compile(
    r"(?:(?<![^\W\d])(?:[кдсм]?м|[kdcm]?m|ft|in|yd)\^[23]|[ x×х*·]10\^\d+|\d\^[^\W\d]{2})$", re.I
)

NumberFormats = dict[int, dict[int, str]]
"""The formats that may change how a number reads, by row from 1 and column from 0."""


def may_spell_code(format: str) -> bool:
    """`0000`, `00\\.00` and `0.00` do. Money, dates and percentages are read by their value."""
    return bool(_tokens(format))


@lru_cache(maxsize=1000)
def _tokens(format: str) -> tuple[str, ...]:
    positive = re.sub(r"\[[^\]]*\]|_.", "", format).split(";")[0].strip()
    if not DIGITS_AND_LITERALS.fullmatch(positive):
        return ()
    tokens = tuple(TOKEN.findall(positive))
    is_code = tokens.count("0") > 1 and tokens[-1] == "0" and tokens.count(".") < 2
    return tokens if is_code and not re.search(r"#(?:[ ,]|\\ )#", positive) else ()


def formatted(cell: Cell, format: str) -> Cell:
    """The number with the text that the format gives it, unless that would round it."""
    if isinstance(cell, bool) or not isinstance(cell, int | float) or not 0 <= cell < 1e15:
        return cell
    tokens = _tokens(format)
    # Sums are given two decimals too. Only in a small fraction may the last zero be a code's, as in 1.10.
    if not tokens or (DECIMALS_ONLY.fullmatch(format) and (cell % 1 == 0 or cell >= LARGEST_DECIMAL_CODE)):
        return cell
    point = tokens.index(".") if "." in tokens else len(tokens)
    places = tokens[point:].count("0")
    if round(cell, places) != round(cell, 10):
        return cell
    whole, _, fraction = f"{cell:.{places}f}".partition(".")
    digits, shown = list(whole.zfill(tokens[:point].count("0"))), []
    slots = sum(token in "0#" for token in tokens[:point])
    for token in reversed(tokens[:point]):
        if token in "0#":
            slots -= 1
            # The leftmost place takes all the digits that are left.
            shown += [digits.pop() for _ in range(min(len(digits), 1) if slots else len(digits))]
        else:
            shown.append(token.removeprefix("\\").strip('"'))
    return FormattedNumber(cell, "".join(reversed(shown)) + (f".{fraction}" if places else ""), format)


def with_formats(rows: Iterable[list[Cell]], formats: NumberFormats) -> Iterator[list[Cell]]:
    for number, cells in enumerate(rows, 1):
        if number in formats:
            for column, format in formats[number].items():
                if column < len(cells):
                    cells[column] = formatted(cells[column], format)
        yield cells


def footnote_marks(runs: Sequence[tuple[str, bool]]) -> set[int]:
    """Which of a cell's runs, each a text and whether it is raised, are marks. The 2 of «м2» is not one."""
    marks = set()
    for place, (text, is_raised) in enumerate(runs):
        if is_raised and MARK.fullmatch(text):
            before = "".join(text for text, _ in runs[:place])
            after = "".join(text for text, _ in runs[place + 1 :])
            ends_word = text[-1].isspace() or not after[:1].isalnum()
            if before.strip() and ends_word and not POWER.search(f"{before}^{text.strip()}"):
                marks.add(place)
    return marks
