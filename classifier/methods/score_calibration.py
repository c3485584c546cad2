"""From a method's raw scores to probabilities, without changing their order.

A softmax over a text's candidates and "none of these". A candidate's logit falls with its gap to the best
one, partly in proportion and partly by the logarithm, which tames scores that grow with a text's length.
"""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

PRIOR = (0.5, 0.5, 0.0, 0.0, 0.0)
"""Weights of: the gap, its logarithm; and, for "none", a constant, the best score and its lead."""


class ScoredCodes(NamedTuple):
    """One row a text, best first, padded with position -1 and score -inf."""

    positions: np.ndarray
    scores: np.ndarray


@dataclass
class ScoreCalibration:
    weights: list[float] = field(default_factory=lambda: list(PRIOR))
    typical_best: float = 0.0
    spread: float = 1.0
    typical_lead: float = 1.0

    @classmethod
    def fitted(cls, held_out: ScoredCodes, shares: np.ndarray, codes: int) -> Self:
        """`shares` is each candidate's share of its text's votes; `codes` is how many could be proposed."""
        from scipy.optimize import minimize

        answered = held_out.positions[:, 0] >= 0
        scores, shares = held_out.scores[answered], shares[answered]
        if len(scores) < 2:
            return cls()
        leads = scores[:, 0] - scores[:, 1]
        leads = leads[np.isfinite(leads) & (leads > 0)]
        calibration = cls(
            typical_best=float(scores[:, 0].mean()),
            spread=float(scores[:, 0].std()) or 1.0,
            typical_lead=float(np.median(leads)) if len(leads) else 1.0,
        )
        signals, possible = calibration._signals(scores, codes)
        truth = np.column_stack([shares, np.clip(1 - shares.sum(axis=1), 0, 1)]) * possible

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            # The pull toward the prior keeps a handful of right answers from promising certainty.
            probabilities = _softmax(signals @ weights, possible)
            errors = probabilities * truth.sum(axis=1, keepdims=True) - truth
            pull = weights - PRIOR
            value = -(truth * np.log(probabilities + 1e-300)).sum() + pull @ pull / 2
            return value, np.einsum("tc,tcs->s", errors, signals) + pull

        bounds = [(1e-3, None), (0, None)] + [(None, None)] * 3
        calibration.weights = minimize(loss, PRIOR, jac=True, bounds=bounds).x.tolist()
        return calibration

    def probabilities(self, scores: np.ndarray, codes: int) -> np.ndarray:
        signals, possible = self._signals(scores, codes)
        return _softmax(signals @ np.array(self.weights), possible)[:, :-1].astype(np.float32)

    def _signals(self, scores: np.ndarray, codes: int) -> tuple[np.ndarray, np.ndarray]:
        listed = np.isfinite(scores)
        best = np.where(listed[:, 0], scores[:, 0], self.typical_best)
        gaps = np.where(listed, best[:, None] - scores, 0) / self.typical_lead
        signals = np.zeros((len(scores), scores.shape[1] + 1, len(PRIOR)))
        signals[:, :-1, 0] = -gaps
        signals[:, :-1, 1] = -np.log1p(gaps)
        signals[:, -1, 2] = 1
        signals[:, -1, 3] = np.clip((best - self.typical_best) / self.spread, -4, 4)
        signals[:, -1, 4] = np.log1p(gaps[:, 1])
        return signals, np.column_stack([listed, listed.sum(axis=1) < max(codes, 1)])


def _softmax(logits: np.ndarray, possible: np.ndarray) -> np.ndarray:
    logits = np.where(possible, logits, -np.inf)
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
