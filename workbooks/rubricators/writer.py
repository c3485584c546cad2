"""A rubricator as a table that Keta reads back."""

from collections.abc import Iterable
from typing import IO

from classifier.hierarchy import Node
from workbooks.tables import write_table

OWN_COLUMNS = ["code", "parent", "title", "notes", "retired"]


def write_rubricator(out: IO[bytes], nodes: Iterable[Node], format: str = "xlsx") -> None:
    nodes = list(nodes)
    attributes = list(dict.fromkeys(name for node in nodes for name in node.attributes))
    rows = (
        [node.code, node.parent or "", node.title, node.notes, "yes" if node.retired else ""]
        + [node.attributes.get(name, "") for name in attributes]
        for node in nodes
    )
    write_table(out, OWN_COLUMNS + attributes, rows, format)
