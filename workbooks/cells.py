"""A cell's value, its text, and its column's letter."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Self

Cell = str | int | float | bool | date | time | timedelta
Row = tuple[int, list[Cell]]
"""A row's number, from 1, and its cells. An empty cell is ""."""

FAR_ROWS = 1000
FAR_COLUMNS = 200
"""What lies this far from a table, such as a band merged across the sheet, is no part of it."""

LETTER = re.compile(r"[^\W\d_]")
DIGIT = re.compile(r"\d")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# Opened with another separator, a CSV has cells that begin inside its texts, whatever the quotes.
SEPARATED_FORMULA = re.compile(r"""([;,|\t\n\r]"*)(?='*(?:=|[-+@][^;,\t\n]*[(|!+*=^&]))""")
DEFUSED_FORMULA = re.compile(SEPARATED_FORMULA.pattern.replace("(?=", "'(?=", 1))
PLAIN_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


class FormattedNumber(float):
    """A number that its format spells as a code: 101 formatted `0000` shows `0101`."""

    __slots__ = ("format", "text")
    text: str
    format: str

    def __new__(cls, value: float, text: str, format: str) -> Self:
        number = super().__new__(cls, value)
        number.text, number.format = text, format
        return number


def written(cell: Cell) -> str:
    """The cell as a spreadsheet shows it, but with sums and dates in their plain form."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, FormattedNumber):
        return cell.text
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() and abs(cell) < 1e20 else f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


def text_of(cell: Cell) -> str:
    """What the cell says: trimmed, and without the apostrophes that Keta's CSV files get."""
    text = cell.strip() if isinstance(cell, str) else written(cell)
    if "\0" in text:
        text = text.replace("\0", "").strip()
    if "'" not in text:
        return text
    text = DEFUSED_FORMULA.sub(r"\1", text)
    return text[1:] if text[0] == "'" and text[1:].lstrip("'").startswith(FORMULA_STARTS) else text


def text_at(cells: list[Cell], index: int | None) -> str:
    return text_of(cells[index]) if index is not None and index < len(cells) else ""


def cell_at(cells: list[Cell], index: int | None) -> Cell:
    return cells[index] if index is not None and index < len(cells) else ""


def defused(text: str) -> str:
    """The text for a CSV cell, which a spreadsheet must not run as a formula."""
    runs = text.lstrip("' ").startswith(FORMULA_STARTS) and not PLAIN_NUMBER.fullmatch(text)
    return "'" + text if runs else text


def is_blank(cells: list[Cell]) -> bool:
    return not any(map(text_of, cells))


def is_wordy(text: str) -> bool:
    """Words, as against a number, a date or a code such as `DIR-2150`."""
    start = text[:60]
    letters = len(LETTER.findall(start))
    return letters > len(DIGIT.findall(start)) or letters >= 5


def letter_of(index: int) -> str:
    rest, last = divmod(index, 26)
    return (letter_of(rest - 1) if rest else "") + chr(ord("A") + last)


@cache
def index_of(letter: str) -> int:
    return (
        (index_of(letter[:-1]) + 1) * 26 + index_of(letter[-1]) if len(letter) > 1 else ord(letter) - ord("A")
    )


def position(letter: str | None) -> int | None:
    return index_of(letter) if letter else None
