"""Transition keys: what a column of old codes says of the new ones, before any label does."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from classifier.hierarchy import Hierarchy
from classifier.records import Cells

Key = Iterable[Sequence[str]]
"""Pairs of an old code and a code that succeeds it."""
Successors = dict[str, dict[str, list[int]]]
"""By column and old code, the positions of the new ones."""

TRUST = 0.9
"""Files have wrong codes too, so the name keeps a say."""
UNSEEN = 0.02
"""The chance of the successors where the name speaks for none of them."""
MOST_PROPOSED = 10


def spelt(code: str) -> str:
    return "".join(code.split()).casefold()


def successors_in(keys: Mapping[str, Key], hierarchy: Hierarchy) -> Successors:
    found: Successors = {}
    for column, key in keys.items():
        for old, new in dict.fromkeys(map(tuple, key)):
            if new in hierarchy.current_codes:
                found.setdefault(column, {}).setdefault(spelt(old), []).append(hierarchy.position[new])
    return found


def successors_of(successors: Successors, cells: Sequence[Cells]) -> np.ndarray:
    """Each record's, padded with -1."""
    if not successors:
        return np.zeros((len(cells), 0), np.int32)
    lists = [
        [code for column, key in successors.items() for code in key.get(spelt(each.get(column, "")), ())]
        for each in cells
    ]
    found = np.full((len(cells), max(map(len, lists), default=0)), -1, np.int32)
    for row, codes in zip(found, lists, strict=True):
        row[: len(codes)] = codes
    return found


def keyed(chances: np.ndarray, codes: np.ndarray, successors: np.ndarray, hierarchy: Hierarchy) -> np.ndarray:
    """Move most of the candidates' chances to the successors and the codes under them."""
    chances = chances.copy()
    for row in np.flatnonzero((successors >= 0).any(axis=1)):
        own = successors[row][successors[row] >= 0]
        under = (hierarchy.paths[codes[row]][:, :, None] == own).any(axis=1)
        is_successor = (codes[row, :, None] == own).any(axis=1)
        within = chances[row] * under.any(axis=1) + UNSEEN * is_successor / len(own)
        unlisted = UNSEEN * (~under.any(axis=0)).mean()
        chances[row] = (1 - TRUST) * chances[row] + TRUST * within / (within.sum() + unlisted)
    return chances
