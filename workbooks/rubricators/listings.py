"""A code with the row that lists it."""

from typing import NamedTuple

from classifier.hierarchy import Node
from workbooks.codes import unwrapped
from workbooks.layouts.lines import Line
from workbooks.rubricators.columns import Columns

NOT_RETIRED = {"", "0", "no", "n", "false", "нет", "ложь", "-"}


class Listing(NamedTuple):
    row: int
    node: Node


def text_in(line: Line, column: int | None) -> str:
    return "" if column is None else line.texts.get(column, "")


def node_of(line: Line, columns: Columns, code: str, title: str) -> Node:
    return Node(
        code if code == title else unwrapped(code),
        title,
        notes=text_in(line, columns.notes),
        retired=text_in(line, columns.retired).lower() not in NOT_RETIRED,
        attributes={
            name: line.texts[index] for index, name in columns.attributes.items() if index in line.texts
        },
    )
