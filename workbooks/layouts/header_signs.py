"""What speaks for a row being a header, and not an item."""

import re
from typing import NamedTuple

from workbooks.cells import is_wordy
from workbooks.layouts.column_names import (
    LONGEST_NAME,
    NAME,
    STOCK_VALUE,
    THING,
    is_column_name,
    may_be_item,
    means,
    mentions,
    resembles_column_name,
)
from workbooks.layouts.lines import Line

EVIDENCE_ROWS = 100
SECTION_CODE = re.compile(r"((Раздел|РАЗДЕЛ|Section) )?([A-ZА-Я]|[IVX]+)")


class Evidence(NamedTuple):
    """Why a row may be a header: how many of its cells speak for it, and in what way."""

    named: int = 0
    resembling: int = 0
    contrasting: int = 0
    """Words on top of a column of numbers or codes."""
    telling: int = 0
    """Named or contrasting."""
    doubtful: int = 0
    """Named, but by a word that an item's cell may hold too, such as «Оборудование»."""

    @property
    def may_be_item(self) -> bool:
        return 0 < self.named == self.doubtful and not self.contrasting

    @property
    def score(self) -> int:
        return 2 * self.named + self.resembling + self.contrasting


def evidence_for(lines: list[Line], place: int) -> Evidence:
    texts = lines[place].texts
    below = [line.texts for line in lines[place + 1 : place + EVIDENCE_ROWS] if line.texts != texts]
    named = resembling = contrasting = telling = doubtful = figures = 0
    for column, text in texts.items():
        values = [row[column] for row in below if column in row]
        known = is_column_name(text)
        if not known and (not is_wordy(text) or len(text) > LONGEST_NAME or means(text, STOCK_VALUE)):
            figures += 1
        elif values.count(text) < 1 + known:  # a value that recurs below is data, even if it reads «Товар»
            contrasts = sum(map(is_wordy, values)) < 0.4 * len(values) and not SECTION_CODE.fullmatch(text)
            named += known
            resembling += not known and resembles_column_name(text)
            contrasting += contrasts
            telling += known or contrasts
            doubtful += known and (may_be_item(text) or _is_one_of(text, values))
    # Years and dates may head columns, but only beside plain names.
    if figures and (figures > 12 * named or (named < 2 and not names_the_text(texts))):
        return Evidence()
    return Evidence(named, resembling, contrasting, telling, doubtful)


def _is_one_of(text: str, values: list[str]) -> bool:
    """Whether it is like what stands under it, as «Услуга» is above «Товар» and «Работа»."""
    return means(text, THING) and (text in values or 0 < len(values) == sum(means(v, THING) for v in values))


def names_the_text(texts: dict[int, str]) -> bool:
    return any(is_column_name(text) and mentions(text, NAME) for text in texts.values())
