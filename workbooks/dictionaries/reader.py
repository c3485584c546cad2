"""What a dictionary file yields: its entries, the lines that gave none, and Keta's doubts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from classifier.dictionary import Dictionary, Entry, Kind
from classifier.messages import InputError, Message, gettext_noop
from workbooks.cells import letter_of, text_of
from workbooks.dictionaries.fields import HEADWORD_KINDS, kind_mentioned, kind_named
from workbooks.dictionaries.mythes import is_mythes, mythes_meanings, with_stated_encoding
from workbooks.dictionaries.plans import (
    SAMPLED_ROWS,
    Rows,
    SheetChoice,
    SheetPlan,
    filled_columns,
    is_prose,
    plan_of,
    sample_from,
)
from workbooks.dictionaries.rows import NUMBER, column_fields, entry_of, line_fields
from workbooks.formats.book import Book, Sheet
from workbooks.formats.encodings import EncodingOption, encoding_question
from workbooks.formats.opener import open_book
from workbooks.limits import check_row_count
from workbooks.lists import NOTE_LINES
from workbooks.problems import RowProblems

SHOWN_CELLS = 3
ABOVE = Message(gettext_noop("It stands above the entries."))
COMMENT = Message(gettext_noop("It is a comment."))
NO_MEANING = Message(gettext_noop("It says nothing about its word."))
NO_SYNONYM = Message(gettext_noop("It lists no synonyms or broader words."))
HIDDEN = Message(gettext_noop("The sheet is hidden."))
FEW_ENTRIES = Message(
    gettext_noop("Most lines give no entry. What kind of entries are they, and in which columns?")
)
NOT_WORDS = Message(gettext_noop("Most entries hold numbers in place of words. What does each column hold?"))
PROSE = Message(gettext_noop("The meanings are long. Are they synonyms or definitions?"))


class UnreadLine(NamedTuple):
    row: int
    text: str
    reason: Message
    is_fault: bool = False
    """It was meant as an entry, and holds a wrong value."""


class DictionaryColumn(NamedTuple):
    letter: str
    title: str
    field: str
    cells: list[str]


@dataclass
class DictionarySheet:
    name: str
    plan: SheetPlan
    columns: list[DictionaryColumn] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    unread: list[UnreadLine] = field(default_factory=list)
    question: Message | None = None


@dataclass
class DictionaryFile:
    name: str
    encoding: str | None
    sheets: list[DictionarySheet]
    encoding_options: list[EncodingOption]

    @property
    def entries(self) -> tuple[Entry, ...]:
        return tuple(entry for sheet in self.sheets for entry in sheet.entries)

    @property
    def unread(self) -> list[UnreadLine]:
        return [line for sheet in self.sheets for line in sheet.unread]

    def dictionary(self) -> Dictionary:
        """Refuses what should not be used before somebody has looked at it."""
        questions = [sheet.question for sheet in self.sheets if sheet.question not in (None, FEW_ENTRIES)]
        faults = [(line.row, line.reason) for line in self.unread if line.is_fault]
        if faults and not questions:
            raise RowProblems(self.name, faults)
        if not self.entries:
            raise InputError(
                gettext_noop(
                    "%(name)s holds no entries. Write lines such as «laptop = notebook», or give it a header "
                    'such as "word, synonyms" or "stop words".'
                ),
                name=self.name,
            )
        if question := next((sheet.question for sheet in self.sheets if sheet.question), None):
            raise InputError(
                gettext_noop(
                    "%(name)s can be read in several ways. %(question)s Answer in its preview, or give it a "
                    'header such as "word, synonyms".'
                ),
                name=self.name,
                question=question,
            )
        return Dictionary(Path(self.name.removesuffix(".gz")).stem, self.entries)


def scan_dictionary(
    path: Path | str,
    name: str | None = None,
    kind: Kind | None = None,
    choices: Mapping[str, SheetChoice] | None = None,
    encoding: str | None = None,
) -> DictionaryFile:
    """`kind` is for rows that do not show their own, and `choices` are by the sheet's name."""
    with open_book(path, name, encoding) as book:
        return scan_book(book, kind, choices or {})


def scan_book(book: Book, kind: Kind | None, choices: Mapping[str, SheetChoice]) -> DictionaryFile:
    if unknown := choices.keys() - {sheet.name for sheet in book.sheets}:
        raise InputError(gettext_noop("The file has no sheet %(name)s."), name=min(unknown))
    if is_mythes(book) and all(choice.shape in ("", "thesaurus") for choice in choices.values()):
        book = with_stated_encoding(book)
        sheets = [_thesaurus(book)]
    else:
        sheets = [_sheet(book, sheet, kind, choices.get(sheet.name)) for sheet in book.sheets]
        sheets = [sheet for sheet in sheets if sheet.columns]
    if any(sheet.entries for sheet in sheets):
        for sheet in sheets:
            if sheet.question == FEW_ENTRIES and not sheet.entries and len(sheet.unread) <= NOTE_LINES:
                sheet.question = None
    if book.encoding_options and sheets:
        sheets[0].question = encoding_question(book.encoding_options)
    return DictionaryFile(book.name, book.encoding, sheets, book.encoding_options)


def _thesaurus(book: Book) -> DictionarySheet:
    found = DictionarySheet(book.sheets[0].name, SheetPlan("thesaurus"))
    for number, line, entries in mythes_meanings(book):
        found.entries += entries
        if not entries:
            found.unread.append(UnreadLine(number, line, NO_SYNONYM))
    return found


def _sheet(book: Book, sheet: Sheet, kind: Kind | None, choice: SheetChoice | None) -> DictionarySheet:
    rows = [(number, texts) for number, cells in sheet.rows() if any(texts := list(map(text_of, cells)))]
    check_row_count(book.name, len(rows))
    if sheet.hidden and choice is None:
        plan = SheetPlan("skip")
        unread = [UnreadLine(number, _line(texts), HIDDEN) for number, texts in rows]
        return DictionarySheet(sheet.name, plan, _columns(rows, plan), unread=unread)
    plan = plan_of(rows, choice)
    found = DictionarySheet(sheet.name, plan, _columns(rows, plan))
    if plan.shape != "skip":
        usual = kind or _kind_of_list(sheet, plan.header)
        _read_rows(found, rows, usual, book.delimiter or "\t")
        is_list = usual in (Kind.STOP_WORD, Kind.PHRASE) and not plan.header
        found.question = None if choice else (not is_list and plan.question) or _doubt(found, usual)
    return found


def _read_rows(found: DictionarySheet, rows: Rows, usual: Kind | None, delimiter: str) -> None:
    plan = found.plan
    uses_bars = any("|" in text for _, texts in rows for text in texts)
    for number, texts in rows:
        if plan.header and tuple(texts[: len(plan.header)]) == plan.header:
            continue
        if texts[0].startswith("#") and not plan.header:
            found.unread.append(UnreadLine(number, _line(texts), COMMENT))
        elif number < plan.first_row:
            found.unread.append(UnreadLine(number, _line(texts), ABOVE))
        else:
            is_table = plan.shape == "table" and plan.fields
            said = [column_fields(plan.fields, texts)] if is_table else line_fields(texts, delimiter, usual)
            try:
                entries = [entry for fields in said if (entry := entry_of(fields, usual, uses_bars))]
            except InputError as error:
                found.unread.append(UnreadLine(number, _line(texts), error.message, is_fault=True))
                continue
            found.entries += entries
            if not entries:
                found.unread.append(UnreadLine(number, _line(texts), NO_MEANING))


def _doubt(found: DictionarySheet, usual: Kind | None) -> Message | None:
    """A plan is judged by what it yields."""
    if sum(line.reason == NO_MEANING for line in found.unread) > len(found.entries):
        return FEW_ENTRIES
    sample = [entry for entry in found.entries[:SAMPLED_ROWS] if entry.kind == Kind.SYNONYM]
    if sum(any(map(NUMBER.fullmatch, (e.word, *e.synonyms))) for e in sample) * 2 > len(sample):
        return NOT_WORDS
    is_stated = usual or found.plan.header
    return PROSE if not is_stated and is_prose(entry.synonyms[0] for entry in sample) else None


def _kind_of_list(sheet: Sheet, header: tuple[str, ...]) -> Kind | None:
    named = (kind for kind in map(kind_named, header) if kind in HEADWORD_KINDS)
    return next(named, None) or kind_mentioned(sheet.name) or kind_mentioned(sheet.file_name)


def _columns(rows: Rows, plan: SheetPlan) -> list[DictionaryColumn]:
    columns = [cells[:SHOWN_CELLS] for cells in filled_columns(sample_from(rows, plan.first_row))]
    return [
        DictionaryColumn(letter_of(index), title or "", known or "", cells or [])
        for index, (title, known, cells) in enumerate(zip_longest(plan.header, plan.fields, columns))
        if title or cells
    ]


def _line(texts: list[str]) -> str:
    return " | ".join(filter(None, texts))
