"""What the words of the examples say about the groups: word weights, portraits and descriptions."""

import numpy as np
from scipy import sparse

from classifier.hierarchy import Hierarchy
from classifier.methods.thematic.descent import NodeIndex
from classifier.rows import Rows

LIGHTEST_WORD = 0.05


def word_weights(counts: sparse.csr_array, texts: float) -> np.ndarray:
    """From terms-by-codes counts: 1 for a word never met, less for a common one or one spread over codes."""
    uses = counts.sum(axis=1)
    rarity = np.log1p(texts / (uses + 1)) / np.log1p(max(texts, 1))
    entropy = sparse.csr_array(scaled_rows(counts, uses))
    entropy.data *= -np.log(entropy.data)
    most_entropy = np.log(2 + np.count_nonzero(counts.sum(axis=0)))
    return rarity * np.maximum(1 - entropy.sum(axis=1) / most_entropy, LIGHTEST_WORD)


def build_index(
    cores: sparse.csr_array,
    contents: sparse.csr_array,
    shares: sparse.csr_array,
    weights: np.ndarray,
    hierarchy: Hierarchy,
) -> NodeIndex:
    """`cores` and `contents` are texts by topics. Entries are numbered as `shares` stores them."""
    codes = len(hierarchy)
    own = _described(contents, shares)
    paths = hierarchy.paths[:-1]
    below, depth = np.nonzero(paths >= 0)
    ancestors = sparse.csr_array((np.ones(len(below)), (below, paths[below, depth])), (codes, codes))
    children = sparse.csr_array(
        (np.ones(codes), (hierarchy.parents % (codes + 1), np.arange(codes))), (codes + 1, codes)
    )
    weighted = contents @ sparse.diags_array(weights)
    entries = shares.tocoo()
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    return NodeIndex(
        portraits=Rows.of(_described(cores, shares)),
        own_descriptions=Rows.of(own),
        descriptions=Rows.of(own @ ancestors),
        entries=Rows.of(scaled_rows(weighted[entries.row], lengths[entries.row] / entries.data).T),
        children=Rows.of(children),
        code_of_entry=entries.col.astype(np.int64),
    )


def scaled_rows(matrix: sparse.csr_array, divisors: np.ndarray) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(divisors, 1e-9)) @ matrix


def _described(texts: sparse.csr_array, shares: sparse.csr_array) -> sparse.csr_array:
    """Topics by groups: each group's part in a topic's use, partly evened out for the groups' sizes.

    The parts of a topic met n times sum to n / (n + 1).
    """
    counts = sparse.csr_array(texts.T @ shares)
    sizes = np.maximum(counts.sum(axis=0), 1e-9)
    typical = sizes @ sizes / max(sizes.sum(), 1e-9)
    evened = counts @ sparse.diags_array(np.sqrt(typical / sizes))
    uses = counts.sum(axis=1)
    return scaled_rows(evened, evened.sum(axis=1) * (uses + 1) / np.maximum(uses, 1e-9))
