"""CSV, TSV and plain lines: which of them a text file is."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Any

from classifier.messages import InputError, gettext_noop
from workbooks.formats.book import Book, Sheet
from workbooks.formats.records import are_names, records
from workbooks.formats.text import TextFile
from workbooks.layouts.column_names import LONGEST_NAME, is_column_name
from workbooks.layouts.layout import READER_VERSION

# With what each starts: names are full of commas, and hardly ever hold a tab.
DELIMITERS = {"\t": 0.3, ";": 0.0, ",": -0.1, "|": 0.0}
NO_DELIMITER = "\x1f"
EXCEL_HINT = re.compile(r'"?sep=(.)"?\s*', re.I)
# After a decimal comma: digits and a unit, or a digit or two that end the name, as in «ВВГ 3х2,5».
DECIMALS = re.compile(r"\d+\s?([^\W\d]|%)|\d\d?$")
SAMPLE_LINES = 300
TITLE_ROWS = 30


def open_delimited(file: TextFile, delimiter: str | None = None, version: int = READER_VERSION) -> Book:
    sample = list(islice(file.lines(), SAMPLE_LINES))
    hint = EXCEL_HINT.fullmatch(sample[0]) if sample else None
    start = 1 if hint else 0
    sample = sample[start:]
    if delimiter is None:
        delimiter = hint[1] if hint else _delimiter_of(sample)
    if len(delimiter) > 1 or delimiter in ('"', "\n", "\r"):
        raise InputError(gettext_noop("A delimiter is one character, such as a comma or a semicolon."))
    mark = delimiter or NO_DELIMITER
    rows = [row for row in records(sample, mark) if any(row)]
    width = len(_header_among(rows)) or _usual_width(rows)
    # A file with many texts of several lines means them. The first version's row numbers must stay as stored.
    broken = [text for row in rows for text in row if "\n" in text]
    parts_rows = version > 1 and len(broken) <= max(2, len(rows) // 20)
    parts_rows = parts_rows and (width > 1 or all(are_names(text.splitlines()) for text in broken))
    if width == 1 and _quotes_line_breaks(sample, mark):
        width = 0
    spaced = delimiter in ",;" and bool(rows) and all(cell[:1] == " " for row in rows for cell in row[1:])

    def read() -> Iterable[list[Any]]:
        lines = islice(file.lines(), start, None)
        if not delimiter and file.name.lower().endswith(".txt"):
            return ([text] if (text := line.rstrip("\r\n")) else [] for line in lines)
        return records(lines, mark, width, spaced and bool(delimiter), parts_rows)

    return Book(file.path, file.name, "csv", [Sheet("", file.name, read)], file.encoding, delimiter)


def _quotes_line_breaks(sample: list[str], mark: str) -> bool:
    """Whether a list has texts of several lines, so that one which ends in a digit shows no inch mark."""
    texts = [text for row in records(sample, mark) for text in row if "\n" in text]
    return any(not text[-1].isdigit() or len(max(text.split("\n"), key=len)) > LONGEST_NAME for text in texts)


def _delimiter_of(sample: list[str]) -> str:
    """The delimiter that makes a table of the lines, or "" where they are a list of names.

    General sniffers split such a list at its commas, and a Russian table at its decimal commas.
    """
    fits = {delimiter: _fit(list(records(sample, delimiter)), delimiter) for delimiter in DELIMITERS}
    best = max(fits, key=lambda delimiter: fits[delimiter])
    return best if fits[best] >= 0.7 else ""


def _fit(rows: list[list[str]], delimiter: str) -> float:
    """The share of rows with the usual number of cells. A header of known names counts for more."""
    rows = [row for row in rows if any(row)] or rows
    width = _usual_width(rows)
    if width == 1:
        return 0.0
    start = next(place for place, row in enumerate(rows) if len(row) == width)
    table = rows[min(start, TITLE_ROWS) if len(rows) >= 2 * start and len(rows) > start + 1 else 0 :]
    share = sum(len(row) == width for row in table) / len(table)
    header = _header_among(rows)
    if header and (min(map(len, table)) >= len(header) or not _reads_as_prose([header])):
        return 1 + sum(map(is_column_name, header)) + share
    if delimiter == "," and (
        _reads_as_prose(table) or any(is_column_name(row[0]) for row in rows[:start][:3])
    ):
        return 0.0
    return share + DELIMITERS[delimiter]


def _header_among(rows: list[list[str]]) -> list[str]:
    for place, row in enumerate(rows[:TITLE_ROWS]):
        named = sum(map(is_column_name, row)) if len(row) > 1 else 0
        if named > 1 or (named and place == 0 and not _reads_as_prose([row])):
            return row
    return []


def _usual_width(rows: list[list[str]]) -> int:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths, key=lambda width: (widths[width], width), default=1)


def _reads_as_prose(rows: list[list[str]]) -> bool:
    """Whether the delimiters are those of names: followed by a space, or decimal commas."""
    joints = [joint for row in rows for joint in pairwise(row)]
    prose = sum(
        after[:1] == " " or bool(before[-1:].isdigit() and not before.isdigit() and DECIMALS.match(after))
        for before, after in joints
    )
    return prose * 2 > len(joints)
