"""How a sheet is read, and the user's say in it. Both are stored as JSON."""

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from classifier.messages import InputError, Message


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
    keep_all: bool | None = None
    """Take totals, groups, headings and notes as items too."""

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


@dataclass(frozen=True)
class Question:
    """What Keta could not decide. The layout holds its best guess meanwhile."""

    role: str
    """"text" or "code"."""
    candidates: list[str]
    message: Message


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
    keep_all: bool = False
    include: bool = True
    fingerprint: str = ""
    """The same for the next file of this shape."""
    questions: list[Question] = field(default_factory=list)

    @property
    def first_row(self) -> int:
        return max(self.header_rows, default=0) + 1

    @cached_property
    def votes_column(self) -> str | None:
        return next((column.letter for column in self.columns if column.name.lower() == "votes"), None)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"columns": [list(column) for column in self.columns]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        columns = [Column(*column) for column in data["columns"]]
        questions = [Question(q["role"], q["candidates"], Message(**q["message"])) for q in data["questions"]]
        return replace(cls(**data), columns=columns, questions=questions)
