"""Which labels are worth a second look, when a set is too large to hold out every text in turn."""

import numpy as np
from scipy import sparse

from classifier.examples import TrainingSet
from classifier.rows import Rows

NEIGHBOURS, POSTINGS = 10, 300
LEAST_SUPPORT, LEAST_RIVALRY = 0.4, 0.3


def suspects(data: TrainingSet, vectors: sparse.csr_array, checked: np.ndarray) -> np.ndarray:
    """The texts not yet checked whose nearest neighbours lean to a code other than their labels."""
    rows = np.setdiff1d(np.arange(len(data)), checked)
    if not len(rows) or not len(checked):
        return rows[:0]
    # Imported here, so that a method that compiles nothing needs numba only for a large set.
    from classifier.compiled import in_threads, spans
    from classifier.methods.default.strongest import best_matches, strongest

    postings, queries = strongest(vectors.T, POSTINGS), Rows.of(vectors[rows])
    found = in_threads(
        lambda span: best_matches(queries.part(span), postings, len(data), NEIGHBOURS + 1),
        spans(len(rows), 2048),
    )
    near, cosines = map(np.vstack, zip(*found, strict=True))
    others = (near >= 0) & (near != rows[:, None])
    weights = Rows.of_lists(np.where(others, near, -1))._replace(values=cosines[others] ** 2)
    votes = weights.matrix(len(data)) @ data.shares
    total, own = votes.sum(axis=1), (votes * data.shares[rows].sign()).sum(axis=1)
    return rows[(own < LEAST_SUPPORT * total) & (votes.max(axis=1).toarray().ravel() > LEAST_RIVALRY * total)]
