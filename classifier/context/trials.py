"""Teaching the reranker on held-out examples, with any choice of the columns."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from classifier.compiled import in_threads, spans
from classifier.context.candidates import ODDS, Clues, Views, candidates_of, neutral_network
from classifier.context.counts import CodeCounts, kin_of
from classifier.context.features import ContextFeatures
from classifier.methods.base import Context, Ranking
from classifier.methods.default.network import Network
from classifier.methods.default.signals import Candidates, joined

FOLDS = 5
RUN = 32
"""Neighbouring rows often come from one order, so they are held out together."""
ROWS_A_NEW_NAME, ROWS_A_KNOWN_NAME = 3, 300
MOST_QUESTIONS = 10_000
THINNED = 0.25
"""This share of the questions is asked again with half of the cells left out, as files may leave them."""
RATE, PULL, EPOCHS, FEWEST_STEPS = 0.006, 50.0, 4, 6000


class HeldOutPart(NamedTuple):
    """Examples to be coded by the counts of others."""

    rows: np.ndarray
    counted: CodeCounts
    known: bool
    """Whether those counts include other rows of their names."""


class Trial(NamedTuple):
    """For each held-out row: the candidates, their chances by a network that had not seen it, the truth."""

    codes: np.ndarray
    chances: np.ndarray
    shares: np.ndarray

    def right(self) -> np.ndarray:
        return self.shares[np.arange(len(self.codes)), self.chances.argmax(axis=1)] > 0

    def losses(self) -> np.ndarray:
        """Log loss, in which a code that is not among the candidates has a slight chance."""
        return -np.log((self.chances * (self.shares > 0)).sum(axis=1) + 0.01)


class Trials:
    def __init__(
        self,
        context: Context,
        features: ContextFeatures,
        clues: Clues,
        names: np.ndarray,
        shares: sparse.csr_array,
        weights: np.ndarray,
    ) -> None:
        """For each example: its name's feature, a 1 at its code, and how many rows it stands for."""
        self.hierarchy, self.features, self.clues = context.hierarchy, features, clues
        self.names, self.shares, self.kin = names, shares, kin_of(context.hierarchy)
        self.votes = sparse.csr_array(shares.multiply(weights[:, None]))
        self.titles = features.in_titles(context)
        self.questions = [*self._of_new_names(), *self._of_known_names()]
        self.rows = np.concatenate([np.zeros(0, int), *(each.rows for each in self.questions)])
        self.known = np.repeat(
            [each.known for each in self.questions], [len(each.rows) for each in self.questions]
        ).astype(bool)

    def counts(self, rows: np.ndarray | slice) -> tuple[sparse.csr_array, np.ndarray]:
        """Features by codes, and codes alone."""
        taught = self.clues.features[rows].multiply(self.titles.sum(axis=1) == 0)
        return sparse.csr_array(taught.T @ self.votes[rows] + self.titles), self.votes[rows].sum(axis=0)

    def views_of(self, columns: Collection[str]) -> Views:
        heard = np.array([not name or name in columns for name, _ in self.features.view_names])
        return Views(
            np.where(heard, heard.cumsum() - 1, -1).astype(np.int32)[self.features.views], int(heard.sum())
        )

    def run(self, columns: Sequence[str], every: int = 1) -> Trial:
        """With only these columns heard, on one row in `every`."""
        found, targets, rows = self._asked(self.views_of(columns), every)
        return self._crossed(found, targets, rows, len(rows))

    def final(self, columns: Sequence[str]) -> tuple[Network, Trial]:
        views = self.views_of(columns)
        parts = [self._asked(views, 1)]
        if len(columns) > 1:
            parts.append(self._asked(views, round(1 / THINNED), thin=True))
        found = joined(part[0] for part in parts)
        targets, rows = (np.concatenate([part[at] for part in parts]) for at in (1, 2))
        del parts
        network = _fitted(found, targets, np.arange(len(rows)))
        return network, self._crossed(found, targets, rows, len(self.rows))

    def by_name(self) -> Trial:
        """With no network and no context."""
        found, targets, _ = self._asked(self.views_of([]), 1)
        return Trial(found.codes, found.signals[:, :, ODDS], targets)

    def neutral(self) -> Network:
        """For too few examples to learn from."""
        views = self.views_of(self.features.column_names)
        blank = Clues(
            sparse.csr_array((1, len(views.of_feature)), dtype=np.float32),
            Ranking(np.zeros((1, 1), np.int32), np.zeros((1, 1))),
            np.zeros((1, 0), np.int32),
        )
        counted = CodeCounts.of(*self.counts(slice(None)), self.hierarchy)
        return neutral_network(candidates_of(blank, counted, views, self.kin, self.hierarchy))

    def contested(self) -> np.ndarray:
        """For each held-out row, whether the other rows of its name had different codes."""
        by_name = (
            np.diff(each.counted.likeliest.starts)[self.names[each.rows]] > 1 for each in self.questions
        )
        return np.concatenate(list(by_name))

    def _crossed(self, found: Candidates, targets: np.ndarray, rows: np.ndarray, scored: int) -> Trial:
        halves = _folds_of(rows // self._run(), 2)
        chances = np.zeros(targets.shape, np.float32)

        def fit_without(half: int) -> None:
            network = _fitted(found, targets, np.flatnonzero(halves != half))
            chances[halves == half] = network.probabilities(found)[halves == half]

        list(in_threads(fit_without, (0, 1)))
        return Trial(found.codes[:scored], (chances * (found.codes >= 0))[:scored], targets[:scored])

    def _asked(
        self, views: Views, every: int, thin: bool = False
    ) -> tuple[Candidates, np.ndarray, np.ndarray]:
        asked = [(each.rows[::every], each.counted) for each in self.questions]
        blocks = [(rows[span], counted) for rows, counted in asked for span in spans(len(rows), 1000)]

        def candidates(block: tuple[np.ndarray, CodeCounts]) -> Candidates:
            clues = self.clues.take(block[0])
            return candidates_of(
                self._thinned(clues) if thin else clues, block[1], views, self.kin, self.hierarchy
            )

        found, rows = joined(in_threads(candidates, blocks)), np.concatenate([rows for rows, _ in asked])
        shares = self.shares[np.repeat(rows, found.codes.shape[1]), np.maximum(found.codes, 0).ravel()]
        targets = np.where(found.codes >= 0, shares.reshape(found.codes.shape), 0).astype(np.float32)
        return found, targets, rows

    def _thinned(self, clues: Clues) -> Clues:
        features = clues.features.tocoo()
        column_of = np.unique([name for name, _ in self.features.view_names], return_inverse=True)[1]
        kept = np.random.default_rng(0).random((features.shape[0], column_of.max() + 1)) < 0.5
        kept[:, 0] = True
        features.data = features.data * kept[features.row, column_of[self.features.views[features.col]]]
        return clues._replace(features=features.tocsr())

    def _of_new_names(self) -> list[HeldOutPart]:
        first_row = np.full(len(self.features.names), len(self.names))
        np.minimum.at(first_row, self.names, np.arange(len(self.names)))
        fold_of = _folds_of(first_row[self.names] // self._run(), FOLDS)
        ranked = self.clues.by_name.positions[:, 0] >= 0
        return self._questions(fold_of, ranked, ROWS_A_NEW_NAME, known=False)

    def _of_known_names(self) -> list[HeldOutPart]:
        fold_of = _folds_of(np.arange(len(self.names)) // self._run(), FOLDS)
        in_fold = np.zeros((len(self.features.names), FOLDS), int)
        np.add.at(in_fold, (self.names, fold_of), 1)
        elsewhere = in_fold.sum(axis=1)[self.names] > in_fold[self.names, fold_of]
        return self._questions(fold_of, elsewhere, ROWS_A_KNOWN_NAME, known=True)

    def _run(self) -> int:
        return min(RUN, len(self.names) // 500 + 1)

    def _questions(self, fold_of: np.ndarray, fit: np.ndarray, most: int, known: bool) -> list[HeldOutPart]:
        rows = np.random.default_rng(0).permutation(np.flatnonzero(fit))
        order = np.argsort(self.names[rows], kind="stable")
        turn = np.empty(len(rows), int)
        turn[order] = np.arange(len(rows)) - np.searchsorted(self.names[rows][order], self.names[rows][order])
        rows = np.sort(rows[turn < most][:MOST_QUESTIONS])
        return [
            HeldOutPart(
                own, CodeCounts.of(*self.counts(np.flatnonzero(fold_of != fold)), self.hierarchy), known
            )
            for fold in range(FOLDS)
            if len(own := rows[fold_of[rows] == fold])
        ]


def _folds_of(units: np.ndarray, count: int) -> np.ndarray:
    return np.random.default_rng(count).permutation(units.max(initial=0) + 1)[units] % count


def _fitted(found: Candidates, targets: np.ndarray, rows: np.ndarray) -> Network:
    neutral, random = neutral_network(found), np.random.default_rng(0)
    epochs = max(EPOCHS, min(FEWEST_STEPS // max(len(rows), 1), 30))
    order = np.concatenate([random.permutation(rows) for _ in range(epochs)])
    padded = np.where((found.codes >= 0) | (np.arange(targets.shape[1]) == 0), targets, -1).astype(np.float32)
    return neutral.fitted(found, padded, order, RATE, PULL / max(len(rows), 1), neutral.weights)
