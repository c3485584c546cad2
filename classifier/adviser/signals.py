"""Named signals for each candidate of an advised name, and the weights that turn them into chances."""

from collections.abc import Mapping, Sequence
from math import log, log1p, sqrt
from typing import NamedTuple, Self

import numpy as np

from classifier.adviser.advice import Advice, listed
from classifier.hierarchy import Hierarchy
from classifier.methods.base import Ranking

Chances = dict[str, float]
"""By code, best first."""

OWN_CODES = 5
FAINTEST = 0.003
ELSEWHERE = ""
"""Stands for every code that is not a candidate."""

DEFAULT_WEIGHTS = {
    "own_chance": 0.24,
    "specific_match": 1.24,
    "broader_match": 0.84,
    "first_pick": 2.65,
    "first_pick_certainty": 0.91,
    "second_pick": 1.03,
    "third_pick": 1.19,
    "first_recalled": -0.49,
    "recalled": 0.81,
    "above_pick": 1.19,
    "below_pick": 0.74,
    "beside_pick": 0.61,
    "group": -0.06,
    "uses": 0.12,
    "used": 0.56,
    "elsewhere": 2.04,
    "elsewhere_certainty": -0.05,
    "none_fits": 4.0,  # set by hand: too rare a reply to fit
}
"""`python -m benchmarks advice --weights` fits them."""
SIGNALS = tuple(DEFAULT_WEIGHTS)
FIRMNESS = 2.0
"""How hard an exam finds it to move a weight from its default."""


def chances_in(ranking: Ranking, hierarchy: Hierarchy) -> list[Chances]:
    return [
        {hierarchy.codes[at]: chance for at, chance in zip(positions, chances, strict=True) if at >= 0}
        for positions, chances in zip(ranking.positions.tolist(), ranking.probabilities.tolist(), strict=True)
    ]


def signals_of(
    advice: Advice, own: Chances, hierarchy: Hierarchy, uses: Mapping[str, int]
) -> dict[str, dict[str, float]]:
    """By candidate. `own` is the model's opinion, and `uses` counts each code's labelled names."""
    own = dict(list(own.items())[:OWN_CODES])
    picks, recalled = [*(advice.picks or ()), None, None, None], listed(advice.recalled, hierarchy)
    certainty = {"low": -1, "high": 1}.get(advice.certainty, 0)
    above = hierarchy[picks[0]].parent if picks[0] in hierarchy and picks[0] else None
    signals: dict[str, dict[str, float]] = {}
    for code in filter(hierarchy.__contains__, [*own, *advice.offered]):
        specific, broader = advice.offered.get(code, (0, 0))
        parent = hierarchy[code].parent
        signals[code] = {
            "own_chance": log(own.get(code, 0) + FAINTEST),
            "specific_match": sqrt(specific),
            "broader_match": sqrt(broader),
            "first_pick": code == picks[0],
            "first_pick_certainty": certainty * (code == picks[0]),
            "second_pick": code == picks[1],
            "third_pick": code == picks[2],
            "first_recalled": code in recalled[:1],
            "recalled": code in recalled,
            "above_pick": code == above,
            "below_pick": bool(parent) and parent == picks[0],
            "beside_pick": bool(parent) and parent == above and code != picks[0],
            "group": code in hierarchy.groups,
            "uses": log1p(uses.get(code, 0)),
            "used": uses.get(code, 0) > 0,
        }
    signals[ELSEWHERE] = {
        "own_chance": log(max(1 - sum(own.values()), 0) + FAINTEST),
        "elsewhere": 1,
        "elsewhere_certainty": certainty * bool(picks[0]),
        "none_fits": not picks[0],
    }
    return signals


class SignalTable(NamedTuple):
    codes: list[list[str]]
    values: np.ndarray
    """Names by candidates by signals."""
    present: np.ndarray

    @classmethod
    def of(cls, names: Sequence[dict[str, dict[str, float]]]) -> Self:
        sizes = np.array([len(name) for name in names])
        present = np.arange(sizes.max()) < sizes[:, None]
        values = np.zeros((*present.shape, len(SIGNALS)))
        values[present] = [[each.get(key, 0) for key in SIGNALS] for name in names for each in name.values()]
        return cls([list(name) for name in names], values, present)

    def chances(self, weights: np.ndarray) -> np.ndarray:
        scores = np.where(self.present, self.values @ weights, -np.inf)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def ranked(self, chances: np.ndarray) -> list[Chances]:
        rows = (
            zip(codes, row, strict=False) for codes, row in zip(self.codes, chances.tolist(), strict=True)
        )
        return [{c: p for c, p in sorted(row, key=lambda pair: -pair[1]) if c != ELSEWHERE} for row in rows]

    def fitted(self, right: np.ndarray, counted: np.ndarray, start: np.ndarray) -> np.ndarray:
        """The weights, held near `start`, under which the counted names' right candidates are likeliest."""
        from scipy.optimize import minimize

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            chances, moved = self.chances(weights), weights - start
            likelihood = (chances * right).sum(axis=1, keepdims=True) + 1e-12
            errors = (chances - chances * right / likelihood) * counted[:, None]
            value = FIRMNESS / 2 * moved @ moved - counted @ np.log(likelihood[:, 0])
            return value, np.einsum("nc,ncs->s", errors, self.values) + FIRMNESS * moved

        return minimize(loss, start, jac=True, method="L-BFGS-B").x


def vector_of(weights: Mapping[str, float]) -> np.ndarray:
    return np.array([weights.get(signal, 0.0) for signal in SIGNALS])
