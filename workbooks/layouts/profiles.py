"""What each column of a table holds, judged by its first rows."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from classifier.messages import InputError, gettext_noop
from classifier.text.amounts import parse_amount
from workbooks.cells import is_wordy, letter_of
from workbooks.layouts.column_names import SERIAL, means, words_of
from workbooks.layouts.layout import Column, NoSuchPlace
from workbooks.layouts.lines import Line, Table

CODE_SHAPE = re.compile(r"(?=.*\d)\w{1,12}([-. /]\w{1,12}){0,6}\.?")
DATE = re.compile(r"(\d{1,2}[./]\d{1,2}[./](19|20)\d\d|\d{4}-\d\d-\d\d)( .*)?")


@dataclass(frozen=True)
class Profile:
    index: int
    labels: list[tuple[int, str]]
    """Its header cells from the top down, with their rows."""
    values: list[str]
    fill: float

    @property
    def letter(self) -> str:
        return letter_of(self.index)

    @property
    def name(self) -> str:
        return " / ".join(text for _, text in self.labels)

    @property
    def column(self) -> Column:
        return Column(self.letter, self.name)

    @property
    def shown(self) -> Column:
        """For a message: a column without a name goes by its first value."""
        return Column(self.letter, self.name or "".join(self.values[:1])[:40])

    def rank(self, rank_of: Callable[[str], int]) -> int:
        return max((rank_of(text) for _, text in self.labels), default=0)

    def share(self, holds: Callable[[str], object]) -> float:
        return sum(bool(holds(value)) for value in self.values) / max(len(self.values), 1)

    @cached_property
    def distinct(self) -> float:
        return len(set(self.values)) / max(len(self.values), 1)

    @cached_property
    def length(self) -> float:
        return sum(min(len(value), 100) for value in self.values) / max(len(self.values), 1)

    @cached_property
    def holds_words(self) -> bool:
        return self.share(is_wordy) >= 0.5

    @cached_property
    def holds_numbers(self) -> bool:
        return self.share(lambda value: parse_amount(value) is not None) >= 0.7

    @cached_property
    def holds_codes(self) -> bool:
        return self.share(is_code) >= 0.7

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it is «№ п/п»."""
        if any(means(text, SERIAL) for _, text in self.labels) and not self.values[:1] > ["2"]:
            return self.share(lambda value: value.replace(" ", "").rstrip(".").isdecimal()) >= 0.9
        return len(self.values) > 2 and self.values == [str(n) for n in range(1, len(self.values) + 1)]


def is_code(text: str) -> bool:
    return bool(CODE_SHAPE.fullmatch(text)) and not is_wordy(text) and not DATE.fullmatch(text)


def profiles_of(table: Table, rows: list[Line] | None = None) -> list[Profile]:
    """One for each column with a name or a value, over the given rows of the body."""
    labels = table.labels()
    rows = table.body if rows is None else rows
    values: dict[int, list[str]] = {index: [] for line in table.body for index in line.texts}
    for line in rows:
        for index, text in line.texts.items():
            values[index].append(text)
    # A merged name sits in its first column, and the values may sit in another.
    filled = Counter(index for line in table.body for index in line.texts)
    for index in sorted(filled.keys() - labels.keys()):
        left = max((other for other in labels.keys() | filled.keys() if other < index), default=-1)
        if left in labels and filled[left] < 0.3 * filled[index]:
            labels[index] = labels.pop(left)
    return [
        Profile(
            index,
            labels.get(index, []),
            values.get(index, []),
            len(values.get(index, [])) / max(len(rows), 1),
        )
        for index in sorted(labels.keys() | values.keys())
    ]


def listed(columns: list[Column]) -> str:
    return ", ".join(map(str, columns[:30]))


def find_column(columns: list[Column], wanted: str) -> str:
    """The letter of the column that the user means. A name wins: a column may be called "ID"."""
    words = words_of(wanted)
    by_name = [column for column in columns if column.name == wanted]
    by_letter = [column for column in columns if column.letter == wanted]
    by_words = [column for column in columns if words and words_of(column.name) == words]
    by_part = [column for column in columns if words and words in map(words_of, column.name.split(" / "))]
    by_small_letter = [column for column in columns if column.letter == wanted.upper()]
    found = by_name or by_letter or by_words or by_part or by_small_letter
    if not found:
        raise NoSuchPlace(
            gettext_noop('There is no column "%(wanted)s". The columns are %(columns)s.'),
            wanted=wanted,
            columns=listed(columns),
        )
    if len(found) > 1:
        raise InputError(
            gettext_noop('Several columns are called "%(wanted)s": %(columns)s. Give the letter of one.'),
            wanted=wanted,
            columns=listed(found),
        )
    return found[0].letter
