"""How a sheet is read, and the user's say in it. Both are stored as JSON."""

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from classifier.messages import InputError, Message
from workbooks.cells import index_of, position
from workbooks.layouts.column_names import amount_rank

READER_VERSION = 2
"""Rises when rows come to be split or sorted in another way, so that older uploads can be told."""


class NoSuchPlace(InputError):
    """The user has named a row or a column that the sheet does not have."""


@dataclass(frozen=True)
class Choices:
    """None leaves the choice to Keta. A column is given by name or letter, and "" is no column."""

    include: bool | None = None
    header_row: int | None = None
    """From 1, or 0 for a table without a header."""
    text_columns: list[str] | None = None
    code_column: str | None = None
    id_column: str | None = None
    amount_column: str | None = None
    context_columns: list[str] | None = None
    keep_all: bool | None = None
    """Take totals, groups, headings and notes as items too."""
    level: int | None = None
    """Of a nested report, from 1 for the outermost; 0 to judge each row by itself."""
    kept_rows: list[int] | None = None
    """Rows that are items, whatever Keta makes of them."""
    left_out_rows: list[int] | None = None
    decimal_mark: str | None = None
    """"." or ",", which settles whether `1,234` is over a thousand."""

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(**data)


class Column(NamedTuple):
    letter: str
    name: str

    def __str__(self) -> str:
        return f'{self.letter} "{self.name}"' if self.name else self.letter


class ReportLevel(NamedTuple):
    number: int
    rows: int
    names: list[str]
    """The first few."""


@dataclass(frozen=True)
class Question:
    """What Keta could not decide. The layout holds its best guess meanwhile."""

    role: str
    """"text", "code", "level", "decimal_mark" or "encoding"."""
    candidates: list[str]
    message: Message
    samples: list[str] = field(default_factory=list)
    """What each candidate makes of the file, for a decimal mark or an encoding."""


@dataclass(frozen=True)
class Layout:
    """Columns are letters, and rows count from 1."""

    sheet: str
    columns: list[Column]
    header_rows: list[int]
    header_row: int | None
    """The one of `header_rows` that names the text column."""
    text_columns: list[str]
    code_column: str | None = None
    id_column: str | None = None
    amount_column: str | None = None
    decimal_mark: str = "."
    context_columns: list[str] = field(default_factory=list)
    """Those that the user wants a model to read beside the name."""
    keta_columns: dict[str, str] = field(default_factory=dict)
    """The columns of an earlier coding, by name."""
    detail_columns: list[str] = field(default_factory=list)
    """Those that nearly every item fills. A row without them may be a heading, a group or a note."""
    figure_columns: list[str] = field(default_factory=list)
    """The detail columns that hold numbers."""
    has_headings: bool = False
    """Whether section titles may stand in the text column."""
    may_have_groups: bool = True
    """Whether a row that sums the rows under it is a group."""
    is_stacked: bool = False
    """Whether the header names several levels of grouping in the text column, as 1C's reports do."""
    levels: list[ReportLevel] = field(default_factory=list)
    """Empty unless the sheet is a nested report."""
    level: int = 0
    """The one that holds the items, or 0 if each row is judged by itself."""
    kept_rows: list[int] = field(default_factory=list)
    left_out_rows: list[int] = field(default_factory=list)
    keep_all: bool = False
    include: bool = True
    fingerprint: str = ""
    """The same for the next file with these columns."""
    questions: list[Question] = field(default_factory=list)
    version: int = READER_VERSION

    @property
    def first_row(self) -> int:
        return max(self.header_rows, default=0) + 1

    def name_of(self, letter: str) -> str:
        """What the column is called in a row's `others`."""
        name = dict(self.columns)[letter]
        first = next(
            (c.letter for c in self.columns if c.name == name and c.letter not in self.text_columns), letter
        )
        return (name if first == letter else f"{name} ({letter})") if name else letter

    @property
    def code_header(self) -> str:
        """What the code column is called there. Empty if there is none."""
        return self.name_of(self.code_column) if self.code_column else ""

    @cached_property
    def other_columns(self) -> list[tuple[str, int]]:
        """The name and the place of each column beside the text and Keta's own."""
        hidden = {*self.text_columns, *self.keta_columns.values()}
        return [
            (self.name_of(letter), index_of(letter)) for letter, _ in self.columns if letter not in hidden
        ]

    @cached_property
    def money_columns(self) -> list[tuple[str, int]]:
        """Those that `decimal_mark` holds for. A point may be just the default, so it speaks for one only."""
        amounts = position(self.amount_column)
        return [
            (name, place)
            for name, place in self.other_columns
            if place == amounts or (self.decimal_mark == "," and amount_rank(name))
        ]

    @cached_property
    def votes_column(self) -> str | None:
        return next((column.letter for column in self.columns if column.name.lower() == "votes"), None)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {
            "columns": list(map(list, self.columns)),
            "levels": list(map(list, self.levels)),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return replace(
            cls(**data),
            columns=[Column(*column) for column in data["columns"]],
            levels=[ReportLevel(*level) for level in data.get("levels", [])],
            questions=[Question(**q | {"message": Message(**q["message"])}) for q in data["questions"]],
            version=data.get("version", 1),
        )
