"""How a sheet of a dictionary is laid out: Keta's guess, its doubt, and what the user overrules."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice, zip_longest
from statistics import median

from classifier.messages import InputError, Message, gettext_noop
from workbooks.cells import letter_of
from workbooks.dictionaries.fields import COLUMNS, field_named, kind_named, polarity_named
from workbooks.dictionaries.rows import EQUALS, NUMBER

SEARCHED_ROWS = 10
SAMPLED_ROWS = 200
SHAPES = ("table", "lines", "skip")
SHORTEST_PROSE = 5
"""In words. A text of this length is likelier a definition."""
STRENGTH = re.compile(r"[01]?[.,]\d+|[01]|\d+\s*%")
WORD_FIELDS = {"word", "synonyms", "expansion", "definition"}

UNKNOWN_HEADER = gettext_noop("Is row %(row)s a header, and what does each column hold?")
UNKNOWN_COLUMNS = Message(gettext_noop("What does each column hold?"))

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class SheetChoice:
    """What is left empty stays Keta's to guess. Any choice answers the sheet's question."""

    shape: str = ""
    header_row: int | None = None
    """0 for none."""
    columns: dict[str, str] = field(default_factory=dict)
    """Each letter's field, or an empty one for a column to leave out."""


@dataclass(frozen=True)
class SheetPlan:
    shape: str
    first_row: int = 1
    header_row: int = 0
    header: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    question: Message | None = None


def plan_of(rows: Rows, choice: SheetChoice | None = None) -> SheetPlan:
    plan = _guess(rows) if rows else SheetPlan("skip")
    if choice is None or not rows:
        return plan
    if choice.header_row not in (None, plan.header_row):
        plan = _table(rows, choice.header_row or 0)
    shape = choice.shape or ("table" if choice.columns else plan.shape)
    if shape == "table" and not plan.fields:
        plan = _table(rows, 0, plan.first_row)
    letters = [letter_of(index) for index in range(max(len(texts) for _, texts in rows))]
    if wrong := (choice.columns.keys() - letters) or set(choice.columns.values()) - {*COLUMNS, ""}:
        raise InputError(gettext_noop("The sheet has no column or field %(name)s."), name=min(wrong))
    fields = [
        choice.columns.get(letter, known) for letter, known in zip_longest(letters, plan.fields, fillvalue="")
    ]
    # Columns that nobody named stay out of the plan, so that the last list can run on into them.
    width = max([len(plan.fields), *(letters.index(letter) + 1 for letter in choice.columns)])
    return replace(plan, shape=shape, fields=tuple(fields[:width]), question=None)


def _guess(rows: Rows) -> SheetPlan:
    if header_row := _named_header(rows):
        return _table(rows, header_row)
    # Without a header, lone cells above a table are its title.
    if sum(sum(map(bool, texts)) > 1 for _, texts in rows) * 2 <= len(rows):
        return SheetPlan("lines")
    first_row = next(number for number, texts in rows if _is_entry(texts))
    first, *below = body = sample_from(rows, first_row)
    if any(EQUALS.search(texts[0]) or ": " in texts[0] for texts in body[:SEARCHED_ROWS]):
        return SheetPlan("lines", first_row)
    if _stands_apart(first, below):
        return replace(_table(rows, first_row), question=Message(UNKNOWN_HEADER, {"row": first_row}))
    table = _table(rows, 0, first_row)
    filled = [known for known, cells in zip(table.fields, filled_columns(body), strict=True) if cells]
    if set(filled) <= {"word", "synonyms", "strength", "polarity"} and "strength" not in filled[:-1]:
        return SheetPlan("lines", first_row)
    is_numbered = [texts[0] for texts in body] == [str(number + 1) for number in range(len(body))]
    is_clear = is_numbered and not {"", "definition"} & set(filled[1:])
    return replace(table, question=None if is_clear else UNKNOWN_COLUMNS)


def _named_header(rows: Rows) -> int:
    for place, (number, texts) in enumerate(islice(rows, SEARCHED_ROWS)):
        fields = [field_named(text) for text in texts if text]
        known = len(fields) - fields.count(None)
        names_words = {"word", "synonyms"} & set(fields) and known >= min(len(fields), 2)
        # «Синонимы» alone above a table is its title.
        is_title = (
            len(fields) == 1
            and fields != ["word"]
            and any(
                sum(bool(field_named(text)) for text in below) > 1
                for _, below in rows[place + 1 : SEARCHED_ROWS]
            )
        )
        if names_words and not is_title and not (place and _goes_on(rows[place - 1][1], texts)):
            return number
    return 0


def _goes_on(above: list[str], texts: list[str]) -> bool:
    """Whether a row such as «термин, слово» is one more entry. A title above a header has a capital."""
    return "".join(above)[0].islower() and "".join(texts).islower() and not any(map(kind_named, texts))


def _is_entry(texts: list[str]) -> bool:
    return sum(map(bool, texts)) > 1 or bool(EQUALS.search("".join(texts)))


def _stands_apart(first: list[str], below: list[list[str]]) -> bool:
    """Whether a row with no known header's names still looks unlike the rows below it."""
    pairs = [(top, cells) for top, cells in zip(first, filled_columns(below), strict=False) if top and cells]
    return (
        any(field_named(text) in WORD_FIELDS for text in first)
        or any(
            not NUMBER.fullmatch(top)
            and len(cells) > 1
            and _mostly(map(NUMBER.fullmatch, cells))
            and len(cells) == len(below)
            for top, cells in pairs
        )
        or (
            all(top[0].isupper() for top, _ in pairs)
            and any(_mostly(cell[0].islower() for cell in cells) for _, cells in pairs)
        )
    )


def _table(rows: Rows, header_row: int, first_row: int = 1) -> SheetPlan:
    """Columns are known by their names. Where those leave no words or no meanings, by what they hold."""
    first_row = header_row + 1 if header_row else first_row
    header = list(next((texts for number, texts in rows if number == header_row), []))
    while header and not header[-1]:
        header.pop()
    columns = filled_columns(sample_from(rows, first_row))
    fields = [field_named(name) or "" for name in header] or [""] * len(columns)
    named = list(fields)
    lacks_meanings = set(named) <= {"word", "strength", ""}
    for index, cells in enumerate(columns[: len(fields)]):
        if cells and not fields[index]:
            guessed = _field_holding(cells, has_word="word" in fields)
            fields[index] = guessed if guessed == "word" or lacks_meanings else ""
    question = UNKNOWN_COLUMNS if fields != named else None
    return SheetPlan("table", first_row, header_row, tuple(header), tuple(fields), question)


def _field_holding(cells: list[str], *, has_word: bool) -> str:
    if _mostly(map(NUMBER.fullmatch, cells)):
        return "strength" if has_word and _mostly(map(STRENGTH.fullmatch, cells)) else ""
    if not has_word:
        return "word"
    if _mostly(map(polarity_named, cells)):
        return "polarity"
    return "definition" if is_prose(re.split(r"[,;|]", cell)[0] for cell in cells) else "synonyms"


def is_prose(texts: Iterable[str]) -> bool:
    return median([len(text.split()) for text in texts] or [0]) >= SHORTEST_PROSE


def sample_from(rows: Rows, first_row: int) -> list[list[str]]:
    return list(islice((texts for number, texts in rows if number >= first_row), SAMPLED_ROWS))


def filled_columns(rows: list[list[str]]) -> list[list[str]]:
    return [list(filter(None, cells)) for cells in zip_longest(*rows)]


def _mostly(signs: Iterable[object]) -> bool:
    found = list(map(bool, signs))
    return sum(found) >= 0.8 * len(found)
