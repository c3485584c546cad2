"""How many examples with each feature have each code, and what that says of a record's candidates."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.compiled import lean_kernel
from classifier.hierarchy import Hierarchy
from classifier.rows import Rows

LEVELS = 3
"""A code, its family and its branch. A supplier of chairs speaks for tables too."""
LIFT, SHARE = 0, LEVELS
SIGNALS_A_VIEW = 2 * LEVELS
FEWEST_BRANCHES = 8
DOUBT = 3.0
"""A feature's shares are drawn to the overall ones as if by so many more examples."""
LEAST_PROPOSING = 0.02


def kin_of(hierarchy: Hierarchy) -> np.ndarray:
    """Each code's column in the counts at each level. One more row serves position -1."""
    size, paths = len(hierarchy), hierarchy.paths[:-1]
    own = np.arange(size)
    family = np.where(np.isin(own, hierarchy.parents) | (hierarchy.parents < 0), own, hierarchy.parents)
    widths = [len(np.unique(level[level >= 0])) for level in paths.T]
    depth = next((at for at, width in enumerate(widths) if width >= FEWEST_BRANCHES), 0)
    branch = np.where(paths[:, depth] >= 0, paths[:, depth], own)
    return np.vstack([np.c_[own, size + family, size + branch], np.full(LEVELS, 2 * size)]).astype(np.uint32)


class CodeCounts(NamedTuple):
    counts: Rows
    """Features by codes, and then by codes with all that lies under them."""
    totals: np.ndarray
    usual: np.ndarray
    """Each of those columns' share of all the examples."""
    likeliest: Rows
    """The shares of each feature's commonest codes."""

    @classmethod
    def of(cls, counts: sparse.csr_array, overall: np.ndarray, hierarchy: Hierarchy) -> Self:
        """From the counts by features and codes, and those of all examples by codes."""
        size = len(hierarchy)
        paths = hierarchy.paths[:-1]
        spread = Rows.of_lists(np.c_[np.arange(size), np.where(paths >= 0, paths + size, -1)])
        upward = spread.matrix(2 * size + 1)
        totals = counts.sum(axis=1).astype(np.float32)
        likeliest = sparse.csr_array(counts.multiply(1 / (totals[:, None] + 1)).multiply(hierarchy.current))
        likeliest.data[likeliest.data < LEAST_PROPOSING] = 0
        likeliest.eliminate_zeros()
        usual = (overall @ upward + 0.5) / (overall.sum() + 1)
        return cls(
            Rows.of((counts @ upward).sorted_indices()), totals, usual.astype(np.float32), Rows.of(likeliest)
        )

    def candidates(self, features: Rows, given: np.ndarray, count: int) -> np.ndarray:
        """The given codes, and then those that the features speak for, padded with -1."""
        codes = np.full((len(given), count), -1, np.int32)
        scratch = np.zeros(len(self.usual), np.float32), np.empty(len(self.usual), np.int32)
        _propose(features, self.likeliest, given.astype(np.int32), *scratch, codes)
        return codes

    def signals(
        self, features: Rows, views: np.ndarray, view_count: int, wanted: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Those of the candidates, whose columns are `wanted`, and how many examples each view has."""
        signals = np.zeros((*wanted.shape[:2], view_count * SIGNALS_A_VIEW), np.float32)
        support = np.zeros((len(wanted), view_count), np.float32)
        _measure(features, views, self, wanted, np.empty(view_count, np.float32), signals, support)
        return signals, support


@lean_kernel
def _propose(
    features: Rows, likeliest: Rows, given: np.ndarray, scores: np.ndarray, met: np.ndarray, codes: np.ndarray
) -> None:
    for record in range(len(codes)):
        count, taken = 0, 0
        for code in given[record]:
            if code >= 0 and scores[code] == 0 and taken < codes.shape[1]:
                scores[code], met[count], codes[record, taken] = -1e9, code, code
                count, taken = count + 1, taken + 1
        for feature in features.columns[features.starts[record] : features.starts[record + 1]]:
            for at in range(likeliest.starts[feature], likeliest.starts[feature + 1]):
                code = likeliest.columns[at]
                if scores[code] == 0:
                    met[count], count = code, count + 1
                scores[code] += likeliest.values[at] ** 2
        for place in range(taken, min(codes.shape[1], count)):
            best = met[0]
            for code in met[:count]:
                if scores[code] > scores[best]:
                    best = code
            scores[best], codes[record, place] = -1e9, best
        for code in met[:count]:
            scores[code] = 0


@lean_kernel
def _measure(
    features: Rows,
    views: np.ndarray,
    counted: CodeCounts,
    wanted: np.ndarray,
    heard: np.ndarray,
    signals: np.ndarray,
    support: np.ndarray,
) -> None:
    starts, columns, counts = counted.counts
    for record in range(len(wanted)):
        for view in range(len(heard)):
            heard[view] = 0
        for feature in features.columns[features.starts[record] : features.starts[record + 1]]:
            total, view = counted.totals[feature], views[feature]
            if total == 0:
                continue
            heard[view] += 1
            support[record, view] = max(support[record, view], np.log1p(total))
            absent = np.log(DOUBT / (total + DOUBT))
            for candidate in range(wanted.shape[1]):
                own = signals[record, candidate, view * SIGNALS_A_VIEW :]
                for level in range(LEVELS):
                    column = wanted[record, candidate, level]
                    low, high = np.int64(starts[feature]), np.int64(starts[feature + 1]) - 1
                    while low < high:
                        middle = (low + high) // 2
                        low, high = (middle + 1, high) if columns[middle] < column else (low, middle)
                    own[LIFT + level] += absent
                    if columns[low] == column:
                        own[LIFT + level] += np.log1p(counts[low] / (DOUBT * counted.usual[column]))
                        own[SHARE + level] = max(own[SHARE + level], counts[low] / (total + 1))
        for view in range(len(heard)):
            if heard[view] > 1:
                for candidate in range(wanted.shape[1]):
                    for level in range(LEVELS):
                        signals[record, candidate, view * SIGNALS_A_VIEW + LIFT + level] /= np.sqrt(
                            heard[view]
                        )
