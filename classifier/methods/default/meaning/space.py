"""Where the examples, the titles and the codes lie among an encoder's vectors."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

STEPS = 127
"""A direction is held in whole numbers up to this. Their products are exact, so a text's closeness does not
depend on the batch that it came in, or on how the machine multiplies matrices."""
NEIGHBOURS, SHARPNESS = 32, 15.0
PROPOSED = 10
CLOSENESS_NAMES = "centroid", "projected", "title", "nearest", "votes", "siblings", "family", "branch"


def directions(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.rint(vectors * (STEPS / (lengths + 1e-9))).astype(np.float32)


class Layout(NamedTuple):
    """What the first stage knows of the codes."""

    groups: np.ndarray
    parents: np.ndarray
    handicaps: np.ndarray


@dataclass(eq=False)
class Space:
    rows: np.ndarray
    """The directions of the examples and of the rubricator's descriptions."""
    shares: sparse.csr_array
    """Rows by the codes that they speak for."""
    titles: np.ndarray
    """Each code's title among the rows, or -1."""
    projection: np.ndarray
    layout: Layout

    @classmethod
    def of(cls, rows: np.ndarray, shares: sparse.csr_array, titles: np.ndarray, layout: Layout) -> Self:
        return cls(rows, shares, titles, projection_for(rows, shares), layout)

    def proposals(self, texts: np.ndarray, listed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The listed codes and the closest others, padded with -1, and how close each is in every sense."""
        groups, parents, handicaps = self.layout
        nearest, votes = self._neighbours(texts)
        to_centroids, to_groups = cosines(texts, self._centroids), cosines(texts, self._groups)
        scores = to_centroids + 0.5 * nearest + 0.3 * to_groups[:, groups[:, 1]] + handicaps
        np.put_along_axis(scores, listed, -np.inf, axis=1)
        new, found = _best(scores, PROPOSED)
        codes = np.hstack([listed, np.where(found > -10, new, -1)]).astype(np.int32)
        own = np.arange(len(texts))[:, None], codes
        title = _each(texts, self.rows[self.titles[codes]]) * (self.titles[codes] >= 0)
        closeness = (
            to_centroids[own],
            _each(directions(texts @ self.projection), self._projected[codes]),
            title,
            np.maximum(nearest[own], title),
            votes[own],
            _each(texts, self._siblings[np.where(parents[codes] >= 0, parents[codes], codes)]),
            *(to_groups[own[0], groups[codes, level]] for level in (1, 2)),
        )
        return codes, np.stack(closeness, axis=2)

    def rows_of(self, code: int) -> np.ndarray:
        return self._by_code.indices[slice(*self._by_code.indptr[code : code + 2])]

    def _neighbours(self, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Texts by codes: the closeness of the code's nearest row, and its part of the near rows' votes."""
        rows, close = _best(cosines(texts, self.rows) - self._hidden, NEIGHBOURS)
        weights = np.exp(SHARPNESS * (close - close.max(axis=1, keepdims=True)))
        weights /= weights.sum(axis=1, keepdims=True)
        labels = self.shares[rows.ravel()].tocoo()
        places = labels.row // rows.shape[1], labels.col
        nearest, votes = np.zeros((2, len(texts), self.shares.shape[1]), np.float32)
        np.maximum.at(nearest, places, close.ravel()[labels.row])
        np.add.at(votes, places, weights.ravel()[labels.row] * labels.data)
        return nearest, votes

    @cached_property
    def _by_code(self) -> sparse.csc_array:
        return self.shares.tocsc()

    @cached_property
    def _hidden(self) -> np.ndarray:
        """Puts a held-out row, which speaks for no code, further away than any other."""
        return np.float32(3) * (np.diff(self.shares.indptr) == 0)

    @cached_property
    def _centroids(self) -> np.ndarray:
        return directions(self.shares.T @ self.rows)

    @cached_property
    def _projected(self) -> np.ndarray:
        return directions(self._centroids @ self.projection)

    @cached_property
    def _groups(self) -> np.ndarray:
        """The centroids of the first stage's columns: codes, families and branches."""
        groups = self.layout.groups
        return self._gathered(groups.ravel(), np.arange(len(groups)).repeat(3), int(groups.max()) + 1)

    @cached_property
    def _siblings(self) -> np.ndarray:
        """For each code, the centroid of its children. A root counts among its own."""
        codes, parents = np.arange(len(self.titles)), self.layout.parents[:-1]
        return self._gathered(np.where(parents >= 0, parents, codes), codes, len(codes))

    def _gathered(self, wholes: np.ndarray, codes: np.ndarray, count: int) -> np.ndarray:
        members = sparse.csr_array(
            (np.ones(len(codes), np.float32), (wholes, codes)), (count, len(self.titles))
        )
        return directions(members.sign() @ self._centroids)


def projection_for(rows: np.ndarray, shares: sparse.csr_array) -> np.ndarray:
    """Shrinks the directions in which texts of one code differ, such as those of brands and sizes."""
    weights, sums = shares.sum(axis=1), shares.T @ rows
    means = sums / (shares.sum(axis=0) + 1e-9)[:, None]
    scatter = ((rows.T * weights) @ rows - sums.T @ means).astype(float) / STEPS**2
    spreads, axes = np.linalg.eigh(scatter)
    return axes / np.sqrt(spreads + spreads.mean() + 1)


def cosines(texts: np.ndarray, others: np.ndarray) -> np.ndarray:
    products = texts @ others.T
    products /= STEPS**2
    return products


def _each(texts: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    return np.einsum("td,tcd->tc", texts, candidates) / STEPS**2


def _best(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each row's highest scores and their columns. Of equal ones the first are taken, on any machine."""
    count = min(count, scores.shape[1])
    floors = np.partition(scores, -count, axis=1)[:, -count]
    columns = np.empty((len(scores), count), np.int64)
    for text, (row, floor) in enumerate(zip(scores, floors, strict=True)):
        high = np.flatnonzero(row >= floor)
        columns[text] = high[np.argsort(-row[high], kind="stable")[:count]]
    return columns, np.take_along_axis(scores, columns, axis=1)
