"""What the rubricator alone says of each code: its groups, its shape and the titles above it."""

import re
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from classifier.hierarchy import Hierarchy
from classifier.text.language import Language

CATCH_ALL = re.compile(r"\b(?:проч|друг|other|miscellaneous|diğer)|其他")
UNSPECIFIED = re.compile(r"неуточн|не уточн|unspecified|\bnos\b")
GROUP_SIZES = 0.4, 0.7
"""A family and a branch are the largest subtrees of at most these powers of the rubricator's size."""
PATH_TITLES = 3


@dataclass(frozen=True)
class CodeTree:
    groups: np.ndarray
    """Each code's three columns in the linear models: its own, its family's and its branch's."""
    title_paths: np.ndarray
    """Each code's title and the nearest different titles above it, as rows of the index."""
    parents: np.ndarray
    """With one more at the end, so that the parent of -1 is -1."""
    shape: np.ndarray
    """Each code's signals: leaf, depth, repeated, catch-all, unspecified, and the size of its subtree."""
    kinds: np.ndarray
    """Codes of one kind have one depth and are all leaves, or all not."""
    repeated: np.ndarray
    """Codes whose only child has the same title."""
    current: np.ndarray

    @classmethod
    def of(cls, hierarchy: Hierarchy, titles: np.ndarray, language: Language) -> Self:
        parents, paths = np.append(hierarchy.parents, np.int32(-1)), hierarchy.paths[:-1]
        below, depth = np.bincount(paths[paths >= 0]), (paths >= 0).sum(axis=1)
        live = np.flatnonzero((hierarchy.parents >= 0) & hierarchy.current)
        children = np.bincount(parents[live], minlength=len(hierarchy))
        namesakes = live[(titles[live] == titles[parents[live]]) & (titles[live] >= 0)]
        repeated = np.isin(np.arange(len(hierarchy)), parents[namesakes]) & (children == 1)
        names = [
            language.lower(node.title) if language.catch_all else node.title.lower() for node in hierarchy
        ]
        catch_all = re.compile(language.catch_all or CATCH_ALL)
        worded = [[bool(pattern.search(name)) for name in names] for pattern in (catch_all, UNSPECIFIED)]
        shape = np.stack([children == 0, depth / depth.max(), repeated, *worded, np.log(below)], axis=1)
        kinds = 2 * depth + (children == 0)
        return cls(
            _groups(paths, below),
            _title_paths(parents, titles),
            parents,
            shape,
            kinds,
            repeated,
            hierarchy.current,
        )

    @property
    def width(self) -> int:
        return int(self.groups.max()) + 1

    def membership(self) -> sparse.csr_array:
        """Codes by the columns that they belong to."""
        codes = np.arange(len(self.groups), dtype=np.int32).repeat(3)
        places = codes, self.groups.ravel().astype(np.int32)
        return sparse.csr_array((np.ones(len(codes), np.float32), places)).sign()


def _groups(paths: np.ndarray, below: np.ndarray) -> np.ndarray:
    codes = np.arange(len(paths))
    levels, width = [codes], len(codes)
    for power in GROUP_SIZES:
        small = (paths >= 0) & (below[paths] <= max(len(codes) ** power, 5))
        tops = np.where(small.any(axis=1), paths[codes, small.argmax(axis=1)], codes)
        # A group that is no larger than the one within it shares that one's column.
        larger = np.bincount(tops)[tops] > np.bincount(levels[-1])[levels[-1]]
        new, numbers = np.unique(tops[larger], return_inverse=True)
        levels.append(levels[-1].copy())
        levels[-1][larger] = width + numbers
        width += len(new)
    return np.stack(levels, axis=1).astype(np.uint32)


def _title_paths(parents: np.ndarray, titles: np.ndarray) -> np.ndarray:
    titles, above = np.append(titles, -1), parents.copy()
    while (same := (above >= 0) & (titles[above] == titles)).any():
        above[same] = parents[above[same]]
    steps = [np.arange(len(parents) - 1)]
    while len(steps) < PATH_TITLES:
        steps.append(above[steps[-1]])
    return titles[np.stack(steps, axis=1)].astype(np.int32)
