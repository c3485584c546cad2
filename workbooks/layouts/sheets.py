"""Work out how to read each sheet, where the user has not said."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from classifier.messages import InputError, gettext_noop
from workbooks.cells import index_of, text_at
from workbooks.codes import CodeMatcher
from workbooks.formats.book import Book, Sheet
from workbooks.formats.encodings import encoding_question
from workbooks.formats.opener import empty, no_rows
from workbooks.layouts.column_names import text_rank, words_of
from workbooks.layouts.headers import SEARCHED_ROWS, find_table
from workbooks.layouts.layout import Choices, Layout, Question
from workbooks.layouts.lines import Table
from workbooks.layouts.profiles import listed, profiles_of
from workbooks.layouts.table import keta_columns, layout_of

COLUMN_LETTER = re.compile("[A-Za-z]{0,2}")
PERIOD = re.compile(r"\d+( [^\W\d]+)?")


class SheetFitness(NamedTuple):
    """How much a sheet looks like the list that the user means. An earlier field outweighs the later."""

    has_items: bool
    is_visible: bool
    is_proper_table: bool


class Guess(NamedTuple):
    layout: Layout
    chosen: bool | None
    """Whether the user wants the sheet."""
    fitness: SheetFitness
    lacks_names: bool = False
    """Whether it has rows, and nothing in their column of names."""


def guess_layouts(
    book: Book,
    choices: Mapping[str, Choices] | None = None,
    codes: CodeMatcher | None = None,
    remembered: Callable[[str], Choices | None] | None = None,
) -> list[Layout]:
    """One layout for each sheet that holds anything. `remembered` gives earlier choices by fingerprint."""
    guesses = [
        guess
        for sheet in book.sheets
        if (guess := guess_layout(book, sheet, (choices or {}).get(sheet.name), codes, remembered))
    ]
    return select_sheets(book, guesses)


def guess_layout(
    book: Book,
    sheet: Sheet,
    choices: Choices | None = None,
    codes: CodeMatcher | None = None,
    remembered: Callable[[str], Choices | None] | None = None,
) -> Guess | None:
    table = find_table(sheet, 1 if book.format in ("jsonl", "zip") and next(sheet.rows())[1] else None)
    if not table.header and not table.body:
        return None
    fingerprint = _fingerprint(table)
    choices = choices or (remembered and remembered(fingerprint)) or Choices()
    if choices.header_row is not None:
        table = find_table(sheet, choices.header_row)
    elif row := _row_naming(table, [*(choices.text_columns or []), choices.code_column or ""]):
        table = find_table(sheet, row)
    layout = layout_of(sheet, table, choices, codes)
    if options := book.encoding_options:
        encodings, lines = map(list, zip(*options, strict=True))
        asked = Question("encoding", encodings, encoding_question(options), lines)
        layout = replace(layout, questions=[asked, *layout.questions])
    names = [name for letter, name in layout.columns if letter in layout.text_columns]
    is_named = any(text_rank(part) > 1 for name in names for part in name.split(" / "))
    is_proper = is_named or len(layout.detail_columns) > 1 or bool(choices.text_columns)
    has_rows = bool(table.body and layout.text_columns)
    lacks_names = has_rows and not _has_names(sheet, layout)
    fitness = SheetFitness(has_rows and not lacks_names, not sheet.hidden, is_proper)
    return Guess(replace(layout, fingerprint=fingerprint), choices.include, fitness, lacks_names)


def _has_names(sheet: Sheet, layout: Layout) -> bool:
    columns = list(map(index_of, layout.text_columns))
    body = islice(sheet.read(), layout.first_row - 1, None)
    return any(text_at(cells, column) for cells in body for column in columns)


def select_sheets(book: Book, guesses: list[Guess]) -> list[Layout]:
    """Hidden sheets, and notes beside a proper table, are left out unless the user asks for them."""
    if not guesses:
        raise empty(book.name)
    best = max(guess.fitness for guess in guesses)
    if not best.has_items:
        if nameless := next((guess.layout for guess in guesses if guess.lacks_names), None):
            raise InputError(
                gettext_noop("The column %(column)s of %(name)s should hold the names, but it is empty."),
                column=listed([c for c in nameless.columns if c.letter in nameless.text_columns]),
                name=book.name,
            )
        if not any(guess.layout.text_columns for guess in guesses):
            raise InputError(
                gettext_noop("No column of %(name)s holds names. Its columns are %(columns)s."),
                name=book.name,
                columns=listed(guesses[0].layout.columns),
            )
        raise no_rows(book.name)
    return [
        replace(g.layout, include=g.fitness == best if g.chosen is None else g.chosen and g.fitness.has_items)
        for g in guesses
    ]


def _row_naming(table: Table, wanted: list[str]) -> int | None:
    """A column that the user calls by name shows where the header is, if Keta has found none."""
    names = {words_of(name) for name in wanted if not COLUMN_LETTER.fullmatch(name)}
    lines = table.body[:SEARCHED_ROWS] if names and not table.header else []
    return next((line.number for line in lines if names & set(map(words_of, line.texts.values()))), None)


def _fingerprint(table: Table) -> str:
    """Of the columns' names without their dates, or of what the columns hold where they have no names."""
    profiles = profiles_of(table)
    keta = keta_columns(profiles).values()
    columns = [
        (profile.index, PERIOD.sub("", words_of(profile.name)) if table.header else profile.holds_words)
        for profile in profiles
        if profile.letter not in keta and (profile.labels or not table.header)
    ]
    return hashlib.sha256(repr(columns).encode()).hexdigest()[:32]
