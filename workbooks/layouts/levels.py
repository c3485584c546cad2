"""Which level of a nested report holds the items."""

import re
from dataclasses import replace

from classifier.messages import Message, gettext_noop
from workbooks.cells import index_of, is_wordy, text_at
from workbooks.formats.book import Sheet
from workbooks.layouts.column_names import TOTAL, text_rank
from workbooks.layouts.layout import Layout, NoSuchPlace, Question, ReportLevel
from workbooks.layouts.lines import Table
from workbooks.rows.nesting import depths_of, heights_of

# What 1C lists under an item: «Иванов И. И.», «Склад № 1», «Поступление 0001 от 01.02.2024».
UNDER_AN_ITEM = re.compile(
    r"[А-ЯЁ][а-яё-]+ ([А-ЯЁ]\. ?[А-ЯЁ]\.|[А-ЯЁ][а-яё]+ [А-ЯЁ][а-яё]+(ич|на))|"
    r"(?i:(\w+ )?(склад|кабинет|цех|отдел|warehouse)( .{1,25})?|.* от \d\d\.\d\d\.\d{2,4}.*|<\.\.\.>)"
)
SHOWN_NAMES = 3


def with_level(layout: Layout, sheet: Sheet, table: Table, chosen: int | None) -> tuple[Layout, set[int]]:
    """The layout with its levels, and the sampled rows that lie on another level than the items."""
    column = index_of(layout.text_columns[0])
    depths = depths_of(sheet, layout.text_columns[0], layout.first_row)
    body = ((row, text_at(cells, column)) for row, cells in sheet.rows()) if depths else ()
    names = {row: text for row, text in body if text and row >= layout.first_row and not TOTAL.match(text)}
    heights = heights_of(names, depths)
    by_height: list[list[str]] = [[] for _ in range(max(heights.values(), default=0) + 1)]
    for row, height in heights.items():
        by_height[height].append(names[row])
    count = len(by_height)
    if chosen and chosen > count:
        raise NoSuchPlace(
            gettext_noop("%(name)s has no level %(level)s. The deepest is %(count)s."),
            name=sheet.name or sheet.file_name,
            level=chosen,
            count=count,
        )
    if count == 1:
        return layout, set()
    levels = [
        ReportLevel(level, len(texts), [text[:60] for text in list(dict.fromkeys(texts))[:SHOWN_NAMES]])
        for level, texts in enumerate(reversed(by_height), 1)
    ]
    layout = replace(layout, levels=levels, level=chosen or 0)
    if chosen is None:
        fits = _heights_of_items(by_height, _named_height(table, column, count))
        # Innermost rows are left to the row sorter, since a set with its parts folded under it is an item.
        layout = replace(layout, level=count - fits[0] if fits[0] else 0)
        if fits[1:]:
            asked = [levels[count - 1 - height] for height in sorted(fits, reverse=True)]
            layout = replace(layout, questions=[*layout.questions, _question(asked)])
    if not layout.level:
        return layout, set()
    return layout, {line.number for line in table.body if heights.get(line.number) != count - layout.level}


def _named_height(table: Table, column: int, count: int) -> int | None:
    """1C stacks the levels' names in the header, the innermost last."""
    ranks = [text_rank(text) for _, text in reversed(table.labels().get(column, []))]
    height = ranks.index(max(ranks)) if len(ranks) > 1 and max(ranks) > 1 else count
    return height if height < count else None


def _heights_of_items(by_height: list[list[str]], named: int | None) -> list[int]:
    """The likeliest first; several mean that the user must choose. Stores and people recur; items vary."""
    variety = [
        sum(is_wordy(text) and not UNDER_AN_ITEM.fullmatch(text) for text in set(texts))
        for texts in by_height
    ]
    best = variety.index(max(variety))
    if named is not None:
        return [named] if named == 0 or variety[named] >= variety[best] else [named, best]
    # A group holds several items. Levels with about as many names as each other can both be the items.
    return [best] + [
        height for height, count in enumerate(variety) if height != best and 3 <= count > variety[best] * 0.7
    ]


def _question(levels: list[ReportLevel]) -> Question:
    message = Message(
        gettext_noop("Which level holds the items: %(levels)s?"),
        {"levels": ", ".join(f'{level.number} "{level.names[0]}"' for level in levels)},
    )
    return Question("level", [str(level.number) for level in levels], message)
