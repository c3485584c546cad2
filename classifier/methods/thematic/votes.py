"""From a text's neighbours to a score for each of their codes."""

import numpy as np
from scipy import sparse

from classifier.methods.thematic.collection import NearEntries
from classifier.words.links import place_in_group, strongest_first

NEXT_NEIGHBOUR = 0.5
DESCRIPTION = 0.75
TIE_BREAK = 1e-6


def votes(
    candidates: NearEntries, likeness: np.ndarray, shares: sparse.csr_array, nearest_only: bool
) -> sparse.csr_array:
    """Texts by codes. A code's nearest example counts most and each next one less; its description adds."""
    texts, places = np.nonzero((candidates.entries >= 0) & (likeness + candidates.described > 0))
    entries = candidates.entries[texts, places]
    support = likeness[texts, places] * shares.data[entries]
    cells, cell_of = np.unique(texts * shares.shape[1] + shares.indices[entries], return_inverse=True)
    order = strongest_first(cell_of, support)
    rank = place_in_group(cell_of[order])
    fading, description = (0.0, TIE_BREAK) if nearest_only else (NEXT_NEIGHBOUR, DESCRIPTION)
    parts = (1 - fading) * fading**rank * support[order]
    parts += description * (rank == 0) * candidates.described[texts, places][order]
    scores = np.bincount(cell_of[order], parts, len(cells))
    return sparse.csr_array((scores, np.divmod(cells, shares.shape[1])), (len(likeness), shares.shape[1]))
