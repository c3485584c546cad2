"""Why rows differ from their file's own column: which codes give them another value, and whence."""

from collections.abc import Mapping
from typing import NamedTuple

from annotation.ledgers.ledger import Ledger
from annotation.ledgers.values import ValueFinding
from annotation.papers.headings import attribute_title
from annotation.papers.summary import Breakdown, Figure, figure_of
from classifier.hierarchy import Node

MOST_CAUSES = 5


class Cause(NamedTuple):
    figure: Figure
    node: Node
    column: str
    value: str
    source: Node
    """The code itself or, if it has no value of its own, the ancestor that has."""


def differing_rows(ledger: Ledger) -> list[tuple[str, Figure]]:
    """For each linked column that any row's code contradicts, its header and those rows."""
    figures = [
        (attribute_title(ledger, name), figure_of(ledger, {f"finding:{name}": ValueFinding.DIFFERS.value}))
        for name in ledger.about["links"]
    ]
    return [(column, figure) for column, figure in figures if figure.rows]


def causes_under(ledger: Ledger, where: Mapping[str, str]) -> list[Cause]:
    """The dearest codes among these rows, if they are rows that differ."""
    hierarchy, causes = ledger.tree.hierarchy, []
    for name in ledger.about["links"]:
        if where.get(f"finding:{name}") != ValueFinding.DIFFERS:
            continue
        for figure in Breakdown(ledger, "causes", "", ["code"], dict(where))[:MOST_CAUSES]:
            lineage = hierarchy.lineage(figure.where["code"])
            source = [node for node in lineage if node.attributes.get(name)][-1]
            column = attribute_title(ledger, name)
            causes.append(Cause(figure, lineage[-1], column, source.attributes[name], source))
    return causes
