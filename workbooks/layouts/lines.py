"""A sheet's filled rows as text, and a table of them: a header and a body."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from workbooks.cells import text_of
from workbooks.formats.book import Sheet


class Line(NamedTuple):
    """A row that holds something: the texts of its filled cells, by column."""

    number: int
    texts: dict[int, str]

    def joined(self) -> str:
        return " ".join(self.texts.values())


@dataclass(frozen=True)
class Table:
    """The top of a sheet, cut into header and body."""

    header: list[Line]
    body: list[Line]

    def labels(self) -> dict[int, list[tuple[int, str]]]:
        """Each column's header cells from the top down, with their rows.

        A merged cell has its text in its first column only, so a label also covers those to its right.
        """
        labels: dict[int, list[tuple[int, str]]] = {}
        lines = [line for line in self.header if not numbers_the_columns(line)]
        for column in sorted({column for line in lines for column in line.texts}):
            labels[column] = []
            for place, line in enumerate(lines):
                source = max((c for c in line.texts if c <= column), default=-1)
                split_above = any(source < c <= column for upper in lines[:place] for c in upper.texts)
                covers = not split_above and any(
                    source in lower.texts and column in lower.texts for lower in lines[place + 1 :]
                )
                # Stacked labels, which 1C puts in the first column, name its groups and not the next columns.
                if source == column or (covers and len(line.texts) > 1 and not self.is_stacked(source)):
                    labels[column].append(
                        (line.number, " ".join(line.texts[source].replace("-\n", "").split()))
                    )
        return labels

    def names(self) -> dict[int, str]:
        return {column: " / ".join(text for _, text in cells) for column, cells in self.labels().items()}

    def is_stacked(self, column: int) -> bool:
        return any(list(line.texts) == [column] for line in self.header[1:])


def filled_lines(sheet: Sheet, first_row: int = 1) -> Iterator[Line]:
    for number, cells in islice(sheet.rows(), first_row - 1, None):
        if cells.count("") < len(cells) and (texts := {i: t for i, t in enumerate(map(text_of, cells)) if t}):
            yield Line(number, texts)


def numbers_the_columns(line: Line) -> bool:
    """The row `1 2 3 …` that printed forms put under their header."""
    texts = list(line.texts.values())
    if len(texts) < 3 or not all(len(text) <= 3 for text in texts):
        return False
    numbers = [int(text) for text in texts if text.isdecimal()]
    return len(numbers) >= max(2, len(texts) - 2) and numbers == sorted(set(numbers)) and numbers[0] == 1
