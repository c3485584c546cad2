"""How the reranker's chances and closeness in meaning add up: a softmax with «none of these»."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from classifier.methods.default.meaning.space import CLOSENESS_NAMES
from classifier.methods.default.usage import FACT_NAMES

FACTS = "examples", "taught", "lift", "leaf", "catch_all", "title_length"
SIGNAL_NAMES = (
    *(f"meaning.{name}" for name in CLOSENESS_NAMES),
    *(f"fact.{name}" for name in FACTS),
    *("chance", "log_chance", "proposed", "log_none", "best_centroid", "bias"),
)
MANY_EXAMPLES = 10_000
FIRMNESS = 2.0
"""How hard held-out texts find it to move a weight from the prior's."""


class Lists(NamedTuple):
    """Each text's candidates, padded with -1, and their signals."""

    codes: np.ndarray
    signals: np.ndarray

    def take(self, rows: np.ndarray) -> "Lists":
        return Lists(self.codes[rows], self.signals[rows])

    def chances(self, weights: np.ndarray) -> np.ndarray:
        scores = np.where(self.codes >= 0, self.signals @ weights, -np.inf)
        top = scores.max(axis=1, keepdims=True, initial=0)
        powers = np.exp(scores - top)
        return powers / (powers.sum(axis=1, keepdims=True) + np.exp(-top))


def lists_of(codes: np.ndarray, closeness: np.ndarray, chances: np.ndarray, facts: np.ndarray) -> Lists:
    """`chances` are those of the first codes. The others start from the least of them."""
    added = (0, 0), (0, codes.shape[1] - chances.shape[1])
    padded = np.pad(chances, added, mode="minimum")
    others = np.broadcast_arrays(
        padded,
        np.log(padded + 1e-5),
        np.arange(codes.shape[1]) >= chances.shape[1],
        np.log(np.maximum(1 - chances.sum(axis=1, keepdims=True), 0) + 1e-3),
        closeness[:, :, 0].max(axis=1, keepdims=True, where=codes >= 0, initial=0),
        1,
    )
    known = facts[codes][:, :, [FACT_NAMES.index(name) for name in FACTS]]
    return Lists(
        codes, np.concatenate([closeness, known, np.stack(others, axis=2)], axis=2, dtype=np.float32)
    )


def experience(examples: int) -> np.ndarray:
    """The shares of the prior's two sets of weights: that for no examples, and that for many."""
    share = min(np.log1p(examples) / np.log(MANY_EXAMPLES), 1)
    return np.array([1 - share, share])


@cache
def _prior() -> np.ndarray:
    """`python -m benchmarks meaning_prior` makes it."""
    weights = json.loads(files(__package__).joinpath("prior.json").read_text("ascii"))
    return np.array([weights.get(name, (0, 0)) for name in SIGNAL_NAMES])


def usual_weights(examples: int) -> np.ndarray:
    return _prior() @ experience(examples)


def fitted(
    lists: Lists, shares: np.ndarray, usual: np.ndarray, firmness: float | np.ndarray = FIRMNESS
) -> np.ndarray:
    """Newton's method, held near the usual weights."""
    weights, flat = usual.copy(), lists.signals.reshape(-1, len(usual))
    for _ in range(40):
        chances = lists.chances(weights.astype(np.float32))
        means = np.einsum("tc,tcs->ts", chances, lists.signals)
        slope = flat.T @ (chances - shares).ravel() + firmness * (weights - usual)
        curve = (flat.T * chances.ravel()) @ flat - means.T @ means + firmness * np.eye(len(usual))
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1.0, np.abs(lists.signals[:, 0] @ step).max(initial=0) / 2)
        if np.abs(step).max() < 0.01:
            break
    return weights
