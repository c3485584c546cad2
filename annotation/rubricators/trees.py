"""A rubricator held in memory, so that titles, paths and branches cost no queries."""

from collections import defaultdict
from functools import lru_cache
from typing import Any

from annotation.rubricators.models import Code, Rubricator
from classifier.hierarchy import Hierarchy, Node


class Tree:
    """The library's hierarchy, with the database's ids beside its codes."""

    def __init__(self, rows: list[Any]) -> None:
        self.code_of: dict[int, str] = {row[0]: row[1] for row in rows}
        self.id_of = {code: code_id for code_id, code in self.code_of.items()}
        self.hierarchy = Hierarchy(
            Node(code, title, self.code_of.get(parent_id), notes, retired, attributes)
            for _, code, title, parent_id, notes, retired, attributes, _ in rows
        )
        # The code that each merged code went into.
        self.heirs: dict[str, str] = {row[1]: self.code_of[row[-1]] for row in rows if row[-1]}
        self._children: dict[str | None, list[Node]] = defaultdict(list)
        for node in self.hierarchy:
            self._children[node.parent].append(node)
        self.attribute_names = list(
            dict.fromkeys(name for node in self.hierarchy for name in node.attributes)
        )

    def node(self, code_id: int) -> Node:
        return self.hierarchy[self.code_of[code_id]]

    def children(self, code: str | None) -> list[Node]:
        """The codes right under this one, or the roots."""
        return self._children.get(code, [])

    def attributes(self, code: str) -> dict[str, str]:
        """The code's attributes; one that it lacks is its nearest ancestor's."""
        found = {name: self.hierarchy.attribute_of(code, name) for name in self.attribute_names}
        return {name: value for name, value in found.items() if value}

    def branch_ids(self, code: str) -> list[int]:
        """The code's id and those of all codes below it."""
        branch = [code]
        for above in branch:
            branch.extend(child.code for child in self.children(above))
        return [self.id_of[code] for code in branch]


def rows_of(rubricator: Rubricator) -> list[Any]:
    fields = ("id", "code", "title", "parent_id", "notes", "retired", "attributes", "replaced_by_id")
    return list(Code.objects.filter(rubricator=rubricator).order_by("id").values_list(*fields))


def tree_of(rubricator: Rubricator) -> Tree:
    # After a rollback an id or a revision is given out again; the times tell the two apart.
    return _tree_at(rubricator, (rubricator.revision, rubricator.created_at, rubricator.edited_at))


@lru_cache(maxsize=8)
def _tree_at(rubricator: Rubricator, version: object) -> Tree:
    return Tree(rows_of(rubricator))
