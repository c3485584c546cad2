"""The draft of a rubricator or a transition key: how Keta would read it, what it asks, and the user's say."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from classifier.messages import InputError, Message, gettext_noop
from workbooks.formats.book import Book
from workbooks.formats.encodings import encoding_question
from workbooks.formats.opener import empty, no_rows
from workbooks.layouts.headers import find_table
from workbooks.layouts.layout import NoSuchPlace
from workbooks.lists import Grid, grid_of
from workbooks.problems import Problem, RowProblems

SHOWN_VALUES = 3
SHOWN_ROWS = 20
MOST_OPTIONS = 4
CLEAR_LEAD = 0.15
"""A reading whose score is so much better than the next one's is taken without a question."""
SEVERAL_READINGS = Message(gettext_noop("The file can be read in several ways. Which one is right?"))

Roles = dict[int, str]
"""What columns are for, by index."""


@dataclass(frozen=True)
class ListChoices:
    """What the user has overruled. None leaves the choice to Keta."""

    sheet: str | None = None
    header_row: int | None = None
    """From 1, or 0 for a table without a header."""
    encoding: str | None = None
    delimiter: str | None = None
    shape: str | None = None
    language: str | None = None
    """Of the titles, where the file has several."""
    columns: dict[str, str] = field(default_factory=dict)
    """Roles, by the column's name or letter."""

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value not in (None, {})}


@dataclass(frozen=True)
class ListOption:
    """An answer to a question: the choices that give it, and a glimpse of what they yield."""

    choices: ListChoices
    summary: Message
    samples: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ListQuestion:
    message: Message
    options: list[ListOption] = field(default_factory=list)


class Unanswered(InputError):
    def __init__(self, question: ListQuestion) -> None:
        super().__init__(question.message.template, **question.message.values)
        self.question = question


@dataclass(kw_only=True)
class ListDraft:
    """With a question, it holds the best guess meanwhile."""

    name: str
    source: dict[str, Any]
    """The sheet, the header's row, and the encoding and delimiter of a text file."""
    columns: list[dict[str, Any]] = field(default_factory=list)
    question: ListQuestion | None = None
    problems: list[Problem] = field(default_factory=list)
    left_out: list[tuple[int, str]] = field(default_factory=list)
    """Titles, footnotes and totals, with their rows."""

    def check(self) -> None:
        """Raise unless the list can be used as it is read."""
        if self.question:
            raise Unanswered(self.question)
        if self.problems:
            raise RowProblems(self.name, self.problems)

    def to_json(self) -> dict[str, Any]:
        """Messages stay templates, so that a page can translate them."""
        problems = sorted(self.problems, key=lambda problem: problem[0])
        return self.source | {
            "ready": not self.question and not self.problems,
            "columns": self.columns,
            "question": self.question
            and {
                "message": asdict(self.question.message),
                "options": [
                    asdict(option) | {"choices": option.choices.to_json()} for option in self.question.options
                ],
            },
            "problem_count": len(problems),
            "problems": [{"row": row, "message": asdict(cause)} for row, cause in problems[:SHOWN_ROWS]],
            "left_out_count": len(self.left_out),
            "left_out": [{"row": row, "text": text[:200]} for row, text in self.left_out[:SHOWN_ROWS]],
        }


def with_messages(found: Any, convert: Callable[[dict[str, Any]], Any]) -> Any:
    """A draft's JSON with each message converted, to text in the reader's language."""
    if isinstance(found, dict):
        if found.keys() == {"template", "values"}:
            return convert(found)
        return {name: with_messages(value, convert) for name, value in found.items()}
    return [with_messages(value, convert) for value in found] if isinstance(found, list) else found


def grids_of(book: Book, choices: ListChoices, known: Mapping[str, str]) -> list[tuple[Grid, Roles]]:
    """The sheets that have what the user has named, each with the roles that the user gave."""
    if unknown := set(choices.columns.values()) - known.keys():
        raise InputError(
            gettext_noop("A column cannot be “%(role)s”. The roles are %(roles)s."),
            role=min(unknown),
            roles=", ".join(known),
        )
    sheets = [sheet for sheet in book.sheets if choices.sheet in (None, sheet.name)]
    if not sheets:
        raise NoSuchPlace(
            gettext_noop("%(name)s has no sheet “%(sheet)s”."), name=book.name, sheet=choices.sheet
        )
    found, misfits = [], []
    for sheet in [sheet for sheet in sheets if not sheet.hidden and sheet.size.rows] or sheets:
        try:
            table = find_table(sheet, 1 if book.format == "jsonl" else choices.header_row)
            if not table.body:
                raise no_rows(book.name) if sheet.size.rows else empty(book.name)
            grid = grid_of(sheet, table, keep_captions=choices.header_row == 0)
            found.append((grid, {grid.index(column): role for column, role in choices.columns.items()}))
        except InputError as misfit:
            # A column or a row need not exist on every sheet.
            misfits.append(misfit)
    if not found:
        raise misfits[0]
    return found


def encoding_doubt(book: Book, choices: ListChoices) -> ListQuestion:
    options = [
        ListOption(replace(choices, encoding=encoding), Message("%(name)s", {"name": encoding}), [line])
        for encoding, line in book.encoding_options
    ]
    return ListQuestion(encoding_question(book.encoding_options), options)


def source_of(book: Book, grid: Grid) -> dict[str, Any]:
    return {
        "sheet": grid.sheet.name or None,
        "sheets": [sheet.name for sheet in book.sheets if sheet.name and sheet.size.rows],
        "header_row": grid.header_row,
        "encoding": book.encoding,
        "delimiter": book.delimiter,
    }


def columns_of(grid: Grid, roles: Roles, otherwise: str) -> list[dict[str, Any]]:
    return [
        {
            "letter": profile.letter,
            "name": profile.name,
            "role": roles.get(profile.index, otherwise),
            "values": [value[:80] for value in dict.fromkeys(profile.values)][:SHOWN_VALUES],
        }
        for profile in grid.profiles
    ]
