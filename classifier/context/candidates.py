"""A record's candidates and their signals: what the name says, and what examples like each cell got."""

from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.context.counts import SHARE, SIGNALS_A_VIEW, CodeCounts
from classifier.context.features import NAME_VIEW
from classifier.context.keys import MOST_PROPOSED, keyed
from classifier.hierarchy import Hierarchy
from classifier.methods.base import Ranking
from classifier.methods.default.network import Network
from classifier.methods.default.signals import Candidates
from classifier.rows import Rows

CANDIDATES = 32
FAINTEST = 2e-3
ODDS = 0
"""The signal that holds a candidate's odds, by the name alone, against «none of these»."""
NO_CANDIDATE = -30.0


class Clues(NamedTuple):
    """Records as the reranker reads them."""

    features: sparse.csr_array
    by_name: Ranking
    """From a method that had not seen the name."""
    successors: np.ndarray

    def take(self, rows: np.ndarray | slice) -> Self:
        by_name = Ranking(*(part[rows] for part in self.by_name))
        return type(self)(self.features[rows], by_name, self.successors[rows])


class Views(NamedTuple):
    """Which views are heard."""

    of_feature: np.ndarray
    """Each feature's place among them, or -1."""
    size: int

    def heard_in(self, features: sparse.csr_array) -> Rows:
        heard = features.copy()
        heard.data[self.of_feature[heard.indices] < 0] = 0
        heard.eliminate_zeros()
        return Rows.of(heard)


def candidates_of(
    clues: Clues, counted: CodeCounts, views: Views, kin: np.ndarray, hierarchy: Hierarchy
) -> Candidates:
    features, (ranked, probabilities) = views.heard_in(clues.features), clues.by_name
    given = np.hstack([ranked, clues.successors[:, :MOST_PROPOSED]])
    codes = counted.candidates(features, given, min(CANDIDATES, len(hierarchy)))
    signals, support = counted.signals(features, views.of_feature, views.size, kin[codes])
    shared = kin[codes][:, :, None] == kin[ranked][:, None]
    by_name = np.einsum("tcrl,tr->tcl", shared, probabilities.astype(np.float32))
    # The name's own labels count as examples, and the method's opinion as one more.
    labelled = signals[:, :, NAME_VIEW * SIGNALS_A_VIEW + SHARE]
    chances = labelled + by_name[:, :, 0] / np.exp(support[:, NAME_VIEW, None])
    chances = keyed(chances, codes, clues.successors, hierarchy)
    rest = np.maximum(1 - chances.sum(axis=1, keepdims=True), 0) + FAINTEST
    odds = np.where(codes >= 0, np.log((chances + FAINTEST * rest) / rest), NO_CANDIDATE)
    usual = np.log(counted.usual[kin[codes]]) - np.log(counted.usual[-1])
    own = [odds[:, :, None], chances[:, :, None], by_name, np.log(by_name + FAINTEST), usual]
    overall = [support, support > 0, np.log(rest), chances.max(axis=1, keepdims=True), ranked[:, :1] < 0]
    return Candidates(
        codes,
        np.concatenate([*own, signals], axis=2, dtype=np.float32),
        np.hstack(overall, dtype=np.float32),
        (),
    )


def neutral_network(sample: Candidates) -> Network:
    """One that gives the chances by name back unchanged, so that context must earn every change."""
    weights, centre, scale = Network.untrained(sample)
    centre[ODDS], scale[ODDS] = 0, 0.25
    weights[-1], weights[:, :2] = 0, 0
    weights[ODDS, :2], weights[-1, :2] = (2, -2), (2, -2)
    return Network(weights, centre, scale)
