"""What a rubricator's file would become."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from classifier.hierarchy import Hierarchy, Node
from classifier.messages import Message, gettext_noop
from workbooks.list_drafts import ListDraft

SHOWN_ROOTS = 25
SHOWN_CHILDREN = 3
OPENED_ROOTS = 2
SHOWN_LEVELS = 8
SAMPLES = 5


@dataclass(kw_only=True)
class RubricatorDraft(ListDraft):
    nodes: list[Node] = field(default_factory=list)
    shape: str | None = None
    language: str | None = None
    languages: list[str] = field(default_factory=list)
    index_sheets: list[str] = field(default_factory=list)
    """Those that gave the codes their examples."""

    def hierarchy(self) -> Hierarchy:
        self.check()
        return Hierarchy(self.nodes)

    @cached_property
    def children(self) -> dict[str | None, list[Node]]:
        """A duplicate is left out, and a cycle is out of reach from the roots."""
        found = defaultdict(list)
        for node in {node.code: node for node in self.nodes}.values():
            found[node.parent].append(node)
        return found

    @cached_property
    def level_sizes(self) -> list[int]:
        sizes, level = [], self.children.get(None, [])
        while level:
            sizes.append(len(level))
            level = [child for node in level for child in self.children.get(node.code, ())]
        return sizes

    def summary(self) -> Message:
        return Message(
            gettext_noop("Codes: %(codes)s. At the top: %(roots)s. Levels: %(levels)s."),
            {"codes": len(self.nodes), "roots": len(self.children[None]), "levels": len(self.level_sizes)},
        )

    def samples(self, count: int = SAMPLES) -> list[Node]:
        """At even steps, from the first to the last."""
        last = len(self.nodes) - 1
        return [
            self.nodes[place]
            for place in sorted({n * last // (count - 1) for n in range(count)})
            if last >= 0
        ]

    def to_json(self) -> dict[str, Any]:
        counts = Counter(
            kind for n in self.nodes for kind in ("title", "notes", "retired") if getattr(n, kind)
        )
        return super().to_json() | {
            "shape": self.shape,
            "language": self.language,
            "languages": self.languages,
            "index_sheets": self.index_sheets,
            "codes": len(self.nodes),
            "roots": len(self.children[None]),
            "levels": len(self.level_sizes),
            "level_sizes": self.level_sizes[:SHOWN_LEVELS],
            "untitled": len(self.nodes) - counts["title"],
            "with_notes": counts["notes"],
            "retired": counts["retired"],
            "tree": self._branches(None, 0),
            "samples": [{"code": n.code, "parent": n.parent, "title": n.title[:200]} for n in self.samples()],
        }

    def _branches(self, parent: str | None, depth: int) -> list[dict[str, Any]]:
        """The top of the tree, with its first branches opened to the bottom."""
        opened = 0 if depth >= SHOWN_LEVELS else 1 if depth else OPENED_ROOTS
        branches = []
        for node in self.children[parent][: SHOWN_CHILDREN if depth else SHOWN_ROOTS]:
            count = len(self.children.get(node.code, ()))
            children = self._branches(node.code, depth + 1) if count and opened > 0 else []
            opened -= bool(children)
            branches.append(
                {
                    "code": node.code,
                    "title": node.title[:200],
                    "children": children,
                    "more": count - len(children),
                }
            )
        return branches
