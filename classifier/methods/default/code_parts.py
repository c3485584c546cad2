"""Parts of codes that mean the same under every branch, as the fifth digit of KldB gives the skill level."""

from dataclasses import dataclass, field, replace
from os.path import commonprefix
from typing import Self

import numpy as np
from scipy import sparse

from classifier.examples import TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.methods.base import Context, State
from classifier.methods.default.sources import Batch, EvidenceSource
from classifier.methods.default.svm import fit_svms
from classifier.rows import Rows

FEWEST_PARENTS, MOST_PARTS = 10, 24
TRIED_ON, LEAST_GAIN = 4000, 0.15
"""On branches that they have not seen, texts must name the part so much oftener than a blind guess does."""
COST = 1.0


@dataclass(frozen=True)
class CodeParts(EvidenceSource):
    signals = ("part.margin", "part.behind_best", "parents_part.margin", "parents_part.behind_best")

    parts: np.ndarray
    """Each code's own part and its parent's. The last part stands for all that are too rare to learn."""
    margins: sparse.csr_array
    """Features by parts."""
    vectors: Rows | None = field(default=None, repr=False)
    labels: np.ndarray | None = None

    @classmethod
    def learn(cls, data: TrainingSet, context: Context, batch: Batch) -> Self | None:
        labels, hierarchy = data.commonest(), context.hierarchy
        parts = parts_of(hierarchy, labels)
        if not _carry_across(batch.encoded.vectors, parts[labels, :1], hierarchy.paths[labels]):
            return None
        vectors = batch.encoded.vectors
        return cls(parts, _fitted(vectors, parts[labels], np.arange(len(labels))), vectors, labels)

    def without(self, rows: np.ndarray) -> Self:
        assert self.vectors is not None and self.labels is not None
        shown = np.setdiff1d(np.arange(len(self.labels)), rows)
        return replace(self, margins=_fitted(self.vectors, self.parts[self.labels], shown))

    def measure(self, batch: Batch, codes: np.ndarray) -> np.ndarray:
        scores, parts = _scores(batch.encoded.vectors, self.margins), self.parts[codes]
        own = scores[np.arange(len(codes))[:, None, None], parts]
        behind = own - own.max(axis=1, keepdims=True)
        return np.stack([own, behind], axis=3).reshape(*codes.shape, -1)

    def state(self) -> State:
        return {"parts": self.parts, "margins": self.margins}

    @classmethod
    def restored(cls, state: State, context: Context) -> Self:
        return cls(**state)


def parts_of(hierarchy: Hierarchy, labels: np.ndarray) -> np.ndarray:
    """A code's part is what it adds to its parent's code, and where."""
    written = []
    for node in hierarchy:
        shared = len(commonprefix([node.code, node.parent or ""]))  # noqa: RUF071 (these are no paths)
        written.append(f"{shared}:{node.code[shared:]}")
    kinds = np.unique(written, return_inverse=True)[1]
    used = np.unique(np.r_[labels, hierarchy.parents[labels]])
    parents = np.bincount(kinds[used[used >= 0]], minlength=kinds.max() + 1)
    common = np.argsort(-parents, kind="stable")[: min((parents >= FEWEST_PARENTS).sum(), MOST_PARTS)]
    number = np.full(len(parents), MOST_PARTS)
    number[common] = np.arange(len(common))
    own = np.append(number[kinds], MOST_PARTS)
    return np.c_[own[:-1], own[hierarchy.parents]]


def _carry_across(vectors: Rows, parts: np.ndarray, paths: np.ndarray) -> bool:
    rows = np.flatnonzero(parts[:, 0] < MOST_PARTS)
    rows = rows[:: len(rows) // TRIED_ON + 1]
    halves = np.unique(paths[rows, :2], axis=0, return_inverse=True)[1] % 2 if len(rows) else rows
    shown, asked = rows[halves == 0], rows[halves == 1]
    if min(len(shown), len(asked)) < FEWEST_PARENTS**2:
        return False
    guessed = _scores(vectors.take(asked), _fitted(vectors, parts, shown)).argmax(axis=1)
    right = parts[asked, 0]
    return (guessed == right).mean() - np.bincount(right).max() / len(right) >= LEAST_GAIN


def _fitted(vectors: Rows, parts: np.ndarray, rows: np.ndarray) -> sparse.csr_array:
    """One SVM a part, on these rows."""
    has = (parts[rows][None] == np.arange(MOST_PARTS)[:, None, None]).any(axis=2)
    costs = np.zeros((MOST_PARTS + 1, len(parts)), np.float32)
    costs[:MOST_PARTS, rows] = np.where(has, COST, -COST) * has.any(axis=1, keepdims=True)
    return fit_svms(vectors, int(vectors.columns.max()) + 1, Rows.of(sparse.csr_array(costs))).T.tocsr()


def _scores(vectors: Rows, margins: sparse.csr_array) -> np.ndarray:
    own = vectors.take(np.arange(vectors.size))
    width = max(margins.shape[0], int(own.columns.max(initial=0)) + 1)
    return (own.matrix(width)[:, : margins.shape[0]] @ margins).toarray()
