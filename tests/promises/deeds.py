"""What people have done to a project, in the words of the manual. This and expected.py import no Keta.

The history is a list of deeds in the order in which they were asked for. An undo, a withdrawal or a cancel
takes a deed off the list, so the first two promises hold in it by construction.
"""

from dataclasses import dataclass, field
from typing import NamedTuple


class Line(NamedTuple):
    """One thing in one list. A later file's row with the same id and name is the same line."""

    register: int
    id: str
    name: str


class FileRow(NamedTuple):
    line: Line
    code: str = ""


@dataclass(eq=False)
class File:
    """Names to code, or examples. A row's code is a vote if the file is trusted."""

    rows: list[FileRow]
    trusted: bool = False
    examples: bool = False
    copy_of: object = None
    """The download, if this is one that came back."""
    changes: dict[Line, str] = field(default_factory=dict)
    """The codes that were changed in it."""
    by: str = ""


@dataclass(eq=False)
class Reply:
    """A person's word on one name. No codes say that none fits."""

    name: str
    codes: tuple[str, ...]
    by: str
    overrules: bool = False
    lines: frozenset[Line] = frozenset()
    """The chosen rows, if it is not for the whole name."""
    recodes_apart: bool = False
    accepted: bool = False
    """A prediction accepted in bulk."""
    blind: bool = False
    edition: str = ""


@dataclass(eq=False)
class Answers:
    """What one undo takes back."""

    replies: list[Reply]
    by: str
    bulk: bool = False


@dataclass(eq=False)
class BlindShare:
    on: bool
    released: list[Reply]
    """The answers that waited for a second when the share was set to 0, or was 0."""


@dataclass(eq=False)
class CodeChange:
    """A merge, or a move to a new edition. A code's first letter is its edition."""

    successors: dict[str, list[str]]


@dataclass(eq=False)
class FirmRule:
    """For the names that have a word or, `by_id`, for only those of their rows that have one id."""

    ID = "4"

    action: str
    word: str
    by_id: bool
    code: str

    def matches(self, line):
        return self.word in line.name.split() and (not self.by_id or line.id == self.ID)


@dataclass(eq=False)
class ContextKey:
    """From now on, or soon, each row is predicted by itself."""
