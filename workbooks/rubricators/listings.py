"""The codes that a reading yields, each with its row, and the faults among them."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from classifier.hierarchy import Node
from classifier.messages import Message, gettext_noop
from workbooks.codes import unwrapped
from workbooks.layouts.lines import Line
from workbooks.problems import Problem
from workbooks.rubricators.notes import examples_in, notes_of
from workbooks.rubricators.readings import ListReading

NO = {"0", "no", "n", "false", "нет", "ложь", "-"}


class CodeRow(NamedTuple):
    row: int
    node: Node

    def but(self, code: str | None = None, title: str | None = None) -> "CodeRow":
        node = self.node
        code, title = node.code if code is None else code, node.title if title is None else title
        return CodeRow(self.row, replace(node, code=code, title=title))

    def under(self, parent: str | None) -> "CodeRow":
        node = self.node  # `replace` takes three times as long, and every row comes here
        return CodeRow(
            self.row, Node(node.code, node.title, parent, node.notes, node.retired, node.attributes)
        )


@dataclass
class FoundCodes:
    rows: list[CodeRow] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    left_out: list[tuple[int, str]] = field(default_factory=list)
    uncoded: set[str] = field(default_factory=set)
    """The codes that were made of titles, since the file gives none."""

    def check(self) -> None:
        """Add the faults that keep the codes from being a tree."""
        self.problems += _duplicates(self.rows) + _cycles(self.rows)


def is_phrase(text: str) -> bool:
    """Words, as against a code such as `16 100` or «Раздел A»."""
    words = text.split()
    return len(words) > 2 or (len(words) == 2 and all(len(word) > 4 and word.isalpha() for word in words))


def text_in(line: Line, column: int | None) -> str:
    return "" if column is None else line.texts.get(column, "")


def node_of(line: Line, reading: ListReading, code: str, title: str, parent: str | None = None) -> Node:
    texts, column = line.texts, reading.column
    return Node(
        unwrapped(code),
        title,
        parent,
        notes=_notes_in(line, reading) if reading.described_by else "",
        retired=text_in(line, column.get("retired")).lower() not in ("", *NO)
        or text_in(line, column.get("current")).lower() in NO,
        attributes={name: texts[index] for index, name in reading.attributes.items() if index in texts},
    )


def _notes_in(line: Line, reading: ListReading) -> str:
    notes, examples, exclusions = (
        [line.texts[column] for column in reading.described_by.get(role, ()) if column in line.texts]
        for role in ("notes", "examples", "exclusions")
    )
    return notes_of(notes, [example for cell in examples for example in examples_in(cell)], exclusions)


def _duplicates(rows: list[CodeRow]) -> list[Problem]:
    first: dict[str, int] = {}
    problems = []
    for place, (row, node) in enumerate(rows):
        earlier = first.setdefault("".join(node.code.split()), place)
        if earlier != place:
            template = gettext_noop("The code %(code)s is a duplicate of the one in row %(row)s.")
            problems.append((row, Message(template, {"code": node.code, "row": rows[earlier].row})))
    return problems


def _cycles(rows: list[CodeRow]) -> list[Problem]:
    by_code = {row.node.code: row for row in rows}
    problems = []
    seen: set[str] = set()
    for start in by_code:
        trail: list[str] = []
        code: str | None = start
        while code is not None and code not in seen:
            seen.add(code)
            trail.append(code)
            code = by_code[code].node.parent
        if code in trail:
            cycle = trail[trail.index(code) :]
            template = gettext_noop("The parents form a cycle: %(codes)s.")
            message = Message(template, {"codes": " → ".join([*cycle[:10], cycle[0]])})
            problems += [(by_code[member].row, message) for member in cycle]
    return problems
