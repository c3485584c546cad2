"""The last correction of the best code's probability, so that it is the chance of being right."""

from typing import NamedTuple, Self

import numpy as np

from classifier.methods.base import Ranking

FIRMNESS = np.diag([40.0, 8.0])
"""How hard thin evidence finds it to move the slope and the shift."""


def log_odds(chances: np.ndarray) -> np.ndarray:
    chances = np.clip(chances.astype(float), 1e-6, 1 - 1e-6)
    return np.log(chances / (1 - chances))


def logistic(odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-odds))


class Scaling(NamedTuple):
    """Platt's scaling of log-odds. The network learns shares of votes, but any label is a right one."""

    slope: float = 1.0
    shift: float = 0.0

    @classmethod
    def fitted(cls, chances: np.ndarray, shares: np.ndarray, weights: np.ndarray | float = 1.0) -> Self:
        right = shares[np.arange(len(shares)), chances.argmax(axis=1)] > 0
        inputs = np.c_[log_odds(chances.max(axis=1)), np.ones(len(chances))]
        unchanged, scaling = np.array(cls()), np.array(cls())
        for _ in range(20):
            scaled = logistic(inputs @ scaling)
            gradient = inputs.T @ (weights * (scaled - right)) + FIRMNESS @ (scaling - unchanged)
            step = np.linalg.solve((inputs.T * weights * scaled * (1 - scaled)) @ inputs + FIRMNESS, gradient)
            scaling -= step / max(1.0, 3 * np.abs(step).max())
        return cls(max(float(scaling[0]), 0.5), float(scaling[1]))

    def ranking(self, codes: np.ndarray, chances: np.ndarray, count: int) -> Ranking:
        places = np.arange(len(codes))[:, None], np.argsort(-chances, axis=1, kind="stable")[:, :count]
        chances = chances[places].astype(float)
        best, rest = logistic(self.slope * log_odds(chances[:, :1]) + self.shift), chances[:, 1:]
        rest *= (1 - best) / np.maximum(1 - chances[:, :1], rest.sum(axis=1, keepdims=True) + 1e-9)
        ranking = Ranking(np.full((len(codes), count), -1, np.int32), np.zeros((len(codes), count)))
        ranking.positions[:, : chances.shape[1]] = codes[places]
        ranking.probabilities[:, : chances.shape[1]] = np.hstack([best, np.minimum(rest, best)])
        return ranking
