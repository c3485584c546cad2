"""How the people who code the file at hand differ from those whose examples were borrowed.

A few weights are fitted to the file's own labels: how far to trust the network, and how much to favour the
codes and groups that this file uses, the codes that others use, and leaves.
"""

from typing import NamedTuple, Self

import numpy as np

from classifier.examples import TrainingSet
from classifier.hierarchy import Hierarchy

FEWEST_OWN, FIRMNESS, STEPS = 20, 4.0, 25
MOST_WEIGHT = 10.0
"""Of an own label beside a borrowed one, when the confidence is scaled."""


class Habits(NamedTuple):
    trust: float
    favour: np.ndarray
    """Added to each code's log-chance. The last one serves position -1."""

    @classmethod
    def fitted(
        cls,
        data: TrainingSet,
        hierarchy: Hierarchy,
        folds: list[np.ndarray],
        codes: np.ndarray,
        chances: np.ndarray,
    ) -> tuple[Self | None, np.ndarray]:
        """From the folds' held-out candidates. Also give their chances anew, each without its own label."""
        rows = np.concatenate(folds)
        if data.own is None or data.own.all() or data.own[rows].sum() < FEWEST_OWN:
            return None, chances
        parts = np.split(codes, np.cumsum([len(fold) for fold in folds[:-1]]))
        signals = np.concatenate(
            [_signals(data, hierarchy, fold)[part] for fold, part in zip(folds, parts, strict=True)]
        )
        own, shares = data.own[rows], data.shares_of(rows, codes)
        weights = _weights(np.dstack([_log(chances[own]), signals[own]]), shares[own] * (chances[own] > 0))
        habits = cls(float(weights[0]), _signals(data, hierarchy, rows[:0]) @ weights[1:])
        return habits, _reweighed(chances, habits.trust, signals @ weights[1:])

    def revised(self, codes: np.ndarray, chances: np.ndarray) -> np.ndarray:
        return _reweighed(chances, self.trust, self.favour[codes])


def label_weights(data: TrainingSet, rows: np.ndarray) -> np.ndarray:
    """The file's own labels weigh up to as much together as all the others."""
    own = np.zeros(len(rows), bool) if data.own is None else data.own[rows]
    return np.where(own, np.clip((~own).sum() / max(own.sum(), 1), 1, MOST_WEIGHT), 1.0)


def _signals(data: TrainingSet, hierarchy: Hierarchy, held_out: np.ndarray) -> np.ndarray:
    assert data.own is not None
    kept = np.ones(len(data))
    kept[held_out] = 0
    own, others = (np.append((kept * part) @ data.shares, 0) for part in (data.own, ~data.own))
    parents = np.append(hierarchy.parents, -1)
    siblings = np.append(np.bincount(parents + 1, own, len(parents))[1:], 0)[parents]
    is_leaf = ~np.isin(np.arange(len(parents)), parents)
    return np.c_[np.log1p(own), np.log1p(siblings), np.log1p(others), own + others == 0, is_leaf].astype(
        np.float32
    )


def _weights(signals: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """A conditional logit by Newton's method, held near the network's own ranking."""
    found = shares.sum(axis=1) > 0
    signals, targets = signals[found], shares[found] / shares[found].sum(axis=1, keepdims=True)
    start = np.eye(signals.shape[2])[0]
    weights, firmness = start.copy(), FIRMNESS * np.diag(1 + 9 * start)
    for _ in range(STEPS):
        chances = _softmax(signals @ weights)
        centred = signals - np.einsum("tk,tks->ts", chances, signals)[:, None]
        gradient = np.einsum("tk,tks->s", chances - targets, signals) + firmness @ (weights - start)
        flat = centred.reshape(-1, len(weights))
        step = np.linalg.solve((flat.T * chances.ravel()) @ flat + firmness, gradient)
        weights -= step / max(1.0, 2 * np.abs(step).max())
    return weights


def _reweighed(chances: np.ndarray, trust: float, favour: np.ndarray) -> np.ndarray:
    """The candidates keep their total, and one that had no chance gains none."""
    shares = _softmax(trust * _log(chances) + favour) * (chances > 0)
    return (shares * chances.sum(axis=1, keepdims=True)).astype(np.float32)


def _log(chances: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(chances, 1e-12, dtype=float))


def _softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)
