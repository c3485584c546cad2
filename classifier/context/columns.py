"""How a context column's cells become features: as categories, as numbers or as secondary text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from classifier.text.amounts import parse_amount
from classifier.text.identity import fold
from classifier.text.language import Language

CATEGORY, NUMBER, TEXT = "category", "number", "text"
VALUE, WORDS, TITLES, START, SIZE = "value", "words", "titles", "start", "size"
"""The views of a cell: itself, its words, its words as titles use them, its first characters, its size."""

LONGEST_CELL, MOST_WORDS = 500, 24
STEPS, STEPS_A_STRIDE = 32, 4
FEW_NUMBERS = 12
MOSTLY = 0.8
MARKS = re.compile(r"[\W_]+")
CODE = re.compile(r"[^\W\d]{0,3}\d[\d .\-/]*\w?")


class ContextColumn(NamedTuple):
    name: str
    kind: str
    views: list[str]
    edges: list[float]
    """Of a number's steps, each of which holds as many examples."""

    @classmethod
    def of(cls, name: str, cells: Sequence[str]) -> Self:
        """Its kind follows from its filled cells."""
        values = list(dict.fromkeys(cells))
        sample = [value[:LONGEST_CELL] for value in values[:: len(values) // 2000 + 1]]

        def mostly(flags: list[bool]) -> bool:
            return sum(flags) >= MOSTLY * len(flags)

        is_number = len(values) > FEW_NUMBERS and mostly([parse_amount(each) is not None for each in sample])
        # 5617 may be an amount or a code, and is then read in both ways.
        is_code = mostly([bool(CODE.fullmatch(each)) and len(each) > 2 for each in sample])
        if is_number:
            numbers = [number for cell in cells if (number := parse_amount(cell)) is not None]
            edges = np.quantile(numbers, np.arange(1, STEPS) / STEPS).tolist()
            return cls(name, NUMBER, [VALUE, SIZE, *[START] * is_code], edges)
        if is_code:
            return cls(name, CATEGORY, [VALUE, START], [])
        if len(values) <= FEW_NUMBERS:
            return cls(name, CATEGORY, [VALUE], [])
        return cls(name, TEXT if 2 * len(values) > len(cells) else CATEGORY, [VALUE, WORDS, TITLES], [])

    def features(self, cell: str, language: Language) -> list[list[str]]:
        """Those of each view."""
        cell = fold(cell[:LONGEST_CELL])
        found = {VALUE: [cell]}
        if WORDS in self.views:
            found[WORDS] = found[TITLES] = stems_in(cell, language)
        if START in self.views:
            bare = MARKS.sub("", cell)
            found[START] = [bare[:length] for length in range(2, min(len(bare), 7) + 1)]
        if SIZE in self.views:
            found[SIZE] = []
            if (number := parse_amount(cell)) is not None:
                step = bisect_right(self.edges, number)
                # 12.50 is 12.5, as a spreadsheet would have it.
                found[VALUE], found[SIZE] = [repr(number)], [str(step), f"~{step // STEPS_A_STRIDE}"]
        return [found[view] for view in self.views]


def stems_in(text: str, language: Language) -> list[str]:
    words = [word for word in language.words(text) if len(word) > 1 and word not in language.stop_words]
    return list(dict.fromkeys(language.stems(words[:MOST_WORDS])))
