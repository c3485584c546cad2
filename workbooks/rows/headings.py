"""In a sheet with sections, tell their titles from items that have nothing but a name."""

import re
from collections.abc import Callable
from itertools import dropwhile
from statistics import mean, median
from typing import NamedTuple

from workbooks.cells import DIGIT
from workbooks.layouts.column_names import GOODS, mentions

NUMBERED = re.compile(r"^(\d+(\.\d+)*|[IVX]+)[.)]?\s")
LONGEST_ABBREVIATION = 4
COLLECTIVE = (
    r"\w*техника|\w*мебель|\w*инструмент|\w*оборудование|\w*инвентарь|\w*одежда|\w*обувь|\w*транспорт|\w*химия|"
    r"крепеж|посуда|канцелярия|электрика|электроника|автоматика|фурнитура|арматура|\w*прокат|текстиль|бакалея|"
    "выпечка|косметика|упаковка|тара|сырье|топливо|освещение|отопление|вентиляция|прочее|разное|"
    "метизы|изделия|принадлежности|комплектующие|запчасти|\\w*товары|\\w*материалы|\\w*инструменты|"
    r"fasteners|products|accessories|tools|supplies|furniture|equipment|machinery|stationery|\w+ware|"
    r"clothing|footwear|lighting|plumbing|food|other|misc\w*"
)


class Name(NamedTuple):
    row: int
    text: str
    is_bare: bool
    """Whether the row holds nothing else."""
    after_gap: bool = False
    """Whether an empty row parts it from the last row with details."""
    style: str = ""


Mark = Callable[[Name], bool]


def may_have_headings(names: list[Name]) -> bool:
    """Whether the sheet opens with a bare name or sets them in capitals. One alone may well be an item."""
    bare, items = _parted(names)
    spelled_out = [name for name in bare if len(name.text) > LONGEST_ABBREVIATION]
    is_set_off = bool(spelled_out) and _sets_apart(_in_capitals, bare, items)
    return len(bare) >= 2 and (names[0].is_bare or is_set_off)


def heading_rows(names: list[Name], details: int) -> set[int]:
    """Where the sheet marks its headings, a bare name without the mark is an item.

    `details` is how many columns an item fills beside its name.
    """
    bare, items = _parted(list(dropwhile(lambda name: name.is_bare, reversed(names))))
    if not bare:
        return set()
    item_styles = {name.style for name in items}
    by_style: list[Mark] = [lambda name: name.style not in item_styles]
    for marks in (by_style, [_in_capitals, _is_numbered, _after_gap]):
        if used := [mark for mark in marks if _sets_apart(mark, bare, items)]:
            return {name.row for name in bare if any(mark(name) for mark in used)}
    if details < 2 or not _are_plainer(bare, items):
        return set()
    return _unmarked_headings(names, bare, items)


def _unmarked_headings(names: list[Name], bare: list[Name], items: list[Name]) -> set[int]:
    """With no mark common to the headings, each needs a sign of its own."""
    # A name as long as the items', with a size or a model in it, is one of them.
    usual = median(map(_count_words, items))
    plain = {name.row for name in bare if not _has_digits(name) or _count_words(name) < usual}
    rows = {
        name.row
        for place, name in enumerate(names)
        if name.row in plain
        and (name.after_gap or _opens_each(name, names[place + 1 : place + 3]) or _names_a_kind(name))
    }
    # Coming first shows a heading only if it is not the one bare name among several to be taken for one.
    is_alone = rows == {names[0].row} and len(bare) > 1 and not _names_a_kind(names[0])
    return set() if is_alone else rows


def _opens_each(name: Name, below: list[Name]) -> bool:
    """As «Кабель» does «Кабель ВВГ» and «Кабель ПВС», or «Болты» does «Болт М6» and «Болт М8»."""
    stem = name.text[:-1] if len(name.text) > 4 else name.text
    return len(below) > 1 and all(item.text.startswith(stem) and not item.is_bare for item in below)


def _names_a_kind(name: Name) -> bool:
    """«Крепеж» is never one thing. A plural proves nothing: «Шайбы» may well be an item."""
    return mentions(name.text, f"{COLLECTIVE}|{GOODS}")


def _parted(names: list[Name]) -> tuple[list[Name], list[Name]]:
    return [name for name in names if name.is_bare], [name for name in names if not name.is_bare]


def _sets_apart(mark: Mark, bare: list[Name], items: list[Name]) -> bool:
    """Whether two in three bare names have it, and most items do not."""
    marked = sum(map(mark, bare))
    return marked >= 2 and marked * 3 >= len(bare) * 2 and sum(map(mark, items)) * 2 <= len(items)


def _are_plainer(bare: list[Name], items: list[Name]) -> bool:
    return any(
        mean(map(measure, bare)) < mean(map(measure, items)) for measure in (_count_words, _has_digits)
    )


def _after_gap(name: Name) -> bool:
    return name.after_gap


def _in_capitals(name: Name) -> bool:
    return name.text.isupper()


def _is_numbered(name: Name) -> bool:
    return bool(NUMBERED.match(name.text))


def _has_digits(name: Name) -> bool:
    return bool(DIGIT.search(NUMBERED.sub("", name.text)))


def _count_words(name: Name) -> int:
    return len(name.text.split())
