"""A rubricator: a tree of codes, any of which may be an answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

import numpy as np


@dataclass(frozen=True, slots=True)
class Node:
    code: str
    title: str
    parent: str | None = None
    notes: str = ""
    retired: bool = False
    attributes: dict[str, str] = field(default_factory=dict)


class Hierarchy:
    """Codes in a fixed order; arrays throughout the library are indexed by that position."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        self.nodes = list(nodes)
        self.codes = [node.code for node in self.nodes]
        self.position = {code: position for position, code in enumerate(self.codes)}

    @classmethod
    def flat(cls, codes: Iterable[str]) -> Self:
        return cls(Node(code, title="") for code in sorted(set(codes)))

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes)

    def __contains__(self, code: object) -> bool:
        return code in self.position

    def __getitem__(self, code: str) -> Node:
        return self.nodes[self.position[code]]

    @cached_property
    def parents(self) -> np.ndarray:
        """Each code's parent by position, or -1 for a root."""
        return np.array([self.position[n.parent] if n.parent else -1 for n in self.nodes], dtype=np.int32)

    @cached_property
    def current(self) -> np.ndarray:
        """Which codes may be proposed."""
        return np.array([not node.retired for node in self.nodes], dtype=bool)

    @cached_property
    def current_codes(self) -> frozenset[str]:
        return frozenset(node.code for node in self.nodes if not node.retired)

    @cached_property
    def groups(self) -> frozenset[str]:
        """The codes that have others below them."""
        return frozenset(node.parent for node in self.nodes if node.parent)

    @cached_property
    def paths(self) -> np.ndarray:
        """Each code's lineage by position, root first, padded with -1. One more row serves position -1."""
        steps = [np.arange(len(self), dtype=np.int32)]
        while (above := np.where(steps[-1] >= 0, self.parents[steps[-1]], -1)).max(initial=-1) >= 0:
            if len(steps) > len(self):
                raise ValueError("The parents of some codes form a circle")
            steps.append(above)
        upward = np.stack(steps, axis=1)
        back = (upward >= 0).sum(axis=1, keepdims=True) - 1 - np.arange(len(steps))
        downward = np.where(back >= 0, np.take_along_axis(upward, back, axis=1), -1)
        return np.vstack([downward, np.full(len(steps), -1)]).astype(np.int32)

    def attribute_of(self, code: str, name: str) -> str:
        """The code's own value or, as with depreciation groups, that of its nearest ancestor with one."""
        return next(
            (value for node in reversed(self.lineage(code)) if (value := node.attributes.get(name))), ""
        )

    def lineage(self, code: str) -> list[Node]:
        """The path from the root down to the code."""
        path = [self[code]]
        while parent := path[-1].parent:
            path.append(self[parent])
        return path[::-1]
