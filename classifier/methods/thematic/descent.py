"""Which examples are worth the full distance: portraits, descent through the groups, and a shortlist."""

from typing import NamedTuple

import numpy as np

from classifier.compiled import kernel
from classifier.rows import Rows


class NodeIndex(NamedTuple):
    """Each matrix has a row for each topic. An entry is one text under one of its codes."""

    portraits: Rows
    """The cores of each group's own title and examples."""
    own_descriptions: Rows
    """All their words."""
    descriptions: Rows
    """The same, merged with the subgroups'."""
    entries: Rows
    children: Rows
    """By group; the last row holds the roots."""
    code_of_entry: np.ndarray


@kernel
def shortlists(
    cores: Rows, contents: Rows, index: NodeIndex, beam: int, length: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each text, the entries of the groups kept that share most with it, padded with -1, and how well
    each one's own group describes the text."""
    texts, codes = len(cores.starts) - 1, len(index.children.starts) - 2
    found, described = np.full((texts, length), -1), np.zeros((texts, length))
    of_group, of_entry = np.zeros(codes, np.float32), np.zeros(len(index.code_of_entry), np.float32)
    touched = np.empty(max(codes, len(of_entry)), np.int32)
    kept_by = np.full(codes, -1)
    for text in range(texts):
        met = touched[: _add_up(cores, text, index.portraits, of_group, touched)]
        kept_by[_best(met, of_group, beam)] = text
        of_group[met] = 0

        met = touched[: _add_up(contents, text, index.descriptions, of_group, touched)]
        level = np.full(1, codes, np.int32)
        while len(level):
            level = _best(_children(level, index.children), of_group, beam)
            kept_by[level] = text
        of_group[met] = 0

        met = touched[: _add_up(contents, text, index.entries, of_entry, touched)]
        for entry in met:
            of_entry[entry] *= kept_by[index.code_of_entry[entry]] == text
        best = _best(met, of_entry, length)
        found[text, : len(best)] = best
        of_entry[met] = 0

        met = touched[: _add_up(contents, text, index.own_descriptions, of_group, touched)]
        described[text, : len(best)] = of_group[index.code_of_entry[best]]
        of_group[met] = 0
    return found, described


@kernel
def _add_up(texts: Rows, text: int, index: Rows, scores: np.ndarray, touched: np.ndarray) -> int:
    """Add the text's row times the index to the scores, and list the ones that it touches."""
    count = 0
    for at in range(texts.starts[text], texts.starts[text + 1]):
        topic, weight = texts.columns[at], texts.values[at]
        for posting in range(index.starts[topic], index.starts[topic + 1]):
            item, gain = index.columns[posting], weight * index.values[posting]
            if scores[item] == 0 and gain > 0:
                touched[count] = item
                count += 1
            scores[item] += gain
    return count


@kernel
def _children(parents: np.ndarray, children: Rows) -> np.ndarray:
    found = np.empty((children.starts[parents + 1] - children.starts[parents]).sum(), np.int32)
    count = 0
    for parent in parents:
        for at in range(children.starts[parent], children.starts[parent + 1]):
            found[count] = children.columns[at]
            count += 1
    return found


@kernel
def _best(items: np.ndarray, scores: np.ndarray, limit: int) -> np.ndarray:
    """The items with the highest scores above zero, best first."""
    best = np.empty(limit + 1, np.int32)
    count, floor = 0, 0.0
    for item in items:
        if scores[item] > floor:
            place = count
            while place and scores[best[place - 1]] < scores[item]:
                best[place] = best[place - 1]
                place -= 1
            best[place] = item
            count = min(count + 1, limit)
            if count == limit:
                floor = scores[best[limit - 1]]
    return best[:count]
