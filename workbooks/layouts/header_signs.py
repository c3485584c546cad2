"""What speaks for a row being a header, and not an item."""

import re
from collections import Counter
from typing import NamedTuple

from workbooks.cells import LETTER, is_wordy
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

COMPARED_ROWS = 100
NUMERAL = re.compile(r"\d+|[一二三四五六七八九十]+")
COUNTED = re.compile(r"^(col|field|var|unnamed|столбец|колонка|поле|графа|sütun|spalte)|列", re.I)
SECTION_CODE = re.compile(r"((Раздел|РАЗДЕЛ|Section) )?([A-ZА-Я]|[IVX]+)")


class HeaderSigns(NamedTuple):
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


def signs_of(lines: list[Line], place: int) -> HeaderSigns:
    texts = lines[place].texts
    below = [line.texts for line in lines[place + 1 : place + COMPARED_ROWS] if line.texts != texts]
    named = resembling = contrasting = telling = doubtful = figures = 0
    numbered = _numbered_names(texts, below)
    for column, text in texts.items():
        values = [row[column] for row in below if column in row]
        known = column in numbered or is_column_name(text)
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
        return HeaderSigns()
    return HeaderSigns(named, resembling, contrasting, telling, doubtful)


def _numbered_names(texts: dict[int, str], below: list[dict[int, str]]) -> set[int]:
    """The columns that are only counted off, as `c0, c1, c2` or «第一列, 第二列», above other things."""
    stems = {column: NUMERAL.sub("#", text) for column, text in texts.items() if len(text) < 20}
    counts = Counter(stems.values())
    return {
        column
        for column, stem in stems.items()
        if "#" in stem
        and LETTER.search(stem)
        and counts[stem] >= (2 if COUNTED.search(stem) else 3)
        and len({texts[other] for other in stems if stems[other] == stem}) == counts[stem]
        and not any(NUMERAL.sub("#", row.get(column, "")) == stem for row in below[:10])
    }


def _is_one_of(text: str, values: list[str]) -> bool:
    """Whether it is like what stands under it, as «Услуга» is above «Товар» and «Работа»."""
    return means(text, THING) and (text in values or 0 < len(values) == sum(means(v, THING) for v in values))


def names_the_text(texts: dict[int, str]) -> bool:
    return any(is_column_name(text) and mentions(text, NAME) for text in texts.values())
