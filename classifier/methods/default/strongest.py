"""The largest entries of each row: of a matrix, or of a product that is never built whole."""

from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.compiled import lean_kernel
from classifier.methods.default.intrinsics import prefetch
from classifier.rows import Rows

LANES, HALVINGS = 16, 12


def strongest(matrix: sparse.sparray, most: int | np.ndarray, least: float = 0.0) -> Rows:
    """Keep about `most` entries a row, the largest in magnitude, and none below `least`."""
    rows = Rows.of(matrix)
    kept = Rows.empty(rows.size, len(rows.values))
    _keep_strongest(rows, np.full(rows.size, most, np.int32), least, kept)
    return kept.filled()


@lean_kernel
def _keep_strongest(rows: Rows, limits: np.ndarray, least: float, kept: Rows) -> None:
    count = 0
    for row in range(len(rows.starts) - 1):
        first, last = rows.starts[row], rows.starts[row + 1]
        low, most = least, limits[row]
        if last - first > most:
            high = 2.0
            for _ in range(12):
                middle, above = (low + high) / 2, 0
                for at in range(first, last):
                    above += abs(rows.values[at]) >= np.float32(middle)
                if above >= most:
                    low = middle
                else:
                    high = middle
        for at in range(first, last):
            if abs(rows.values[at]) >= low and count - kept.starts[row] < 2 * most:
                kept.columns[count], kept.values[count] = rows.columns[at], rows.values[at]
                count += 1
        kept.starts[row + 1] = count


class Pool(NamedTuple):
    """Room for the entries from which the best are taken."""

    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, width: int) -> Self:
        return cls(np.zeros(width + 2 * LANES, np.uint32), np.zeros(width + 2 * LANES, np.float32))


@lean_kernel
def take_best(pool: Pool, count: int | np.integer, best: np.ndarray, scores: np.ndarray) -> None:
    """Put the largest of the pool's first entries in order, the earlier of equal ones first.

    Counting takes whole vectors of values at a time, where sorting would stall on every comparison.
    """
    columns, values = pool
    size: Any = np.int64(count)  # numba keeps `int` of an unsigned count unsigned
    wanted = len(best)

    def padded(size: int) -> int:
        for at in range(LANES):
            values[np.uint64(size + at)] = -1e30
        return (size + LANES - 1) // LANES * LANES

    if size > wanted + LANES:
        end, low, high = padded(size), values[0], values[0]
        for at in range(size):
            low, high = min(low, values[at]), max(high, values[at])
        for _ in range(HALVINGS):
            middle, above = (low + high) / np.float32(2), np.int32(0)
            for at in range(end):
                above = np.int32(above + np.int32(values[at] >= middle))
            low, high = (middle, high) if above >= wanted else (low, middle)
            if wanted <= above <= wanted + LANES // 2:
                break
        kept = np.uint64(0)
        for at in range(size):
            columns[kept], values[kept] = columns[at], values[at]
            kept += np.uint64(values[at] >= low)
        size = np.int64(kept)
    end = padded(size)
    for at in range(min(size, wanted)):
        best[at] = -1
    for at in range(size):
        value, place = values[at], np.int32(0)
        for other in range(end):
            place = np.int32(place + np.int32(values[other] > value))
        while place < wanted and best[place] >= 0:
            place += 1
        if place < wanted:
            best[place], scores[place] = columns[at], value


def best_matches(queries: Rows, index: Rows, width: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The `count` largest entries of each row of `queries @ index`: columns (or -1) and values."""
    found = np.full((queries.size, count), -1, np.int32)
    scores = np.zeros((queries.size, count), np.float32)
    _best_matches(queries, index, np.zeros(width, np.float32), Pool.of(width), found, scores)
    return found, scores


@lean_kernel
def _best_matches(
    queries: Rows, index: Rows, sums: np.ndarray, pool: Pool, found: np.ndarray, scores: np.ndarray
) -> None:
    touched = pool.columns
    for row in range(len(found)):
        count = np.uint64(0)
        for feature in queries.columns[queries.starts[row] : queries.starts[row + 1]]:
            if feature < len(index.starts):
                prefetch(index.columns, index.starts[feature])
                prefetch(index.values, index.starts[feature])
        for at in range(queries.starts[row], queries.starts[row + 1]):
            feature, value = queries.columns[at], queries.values[at]
            if feature + 1 >= len(index.starts):
                continue
            for entry in range(index.starts[feature], index.starts[feature + 1]):
                column = index.columns[entry]
                touched[count] = column
                count += np.uint64(sums[column] == 0)
                sums[column] += value * index.values[entry] + np.float32(1e-12)
        for at in range(count):
            pool.values[at], sums[touched[at]] = sums[touched[at]], 0
        take_best(pool, count, found[row], scores[row])
