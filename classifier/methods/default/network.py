"""A network of one hidden layer that scores each candidate, under a softmax with «none of these»."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from classifier.compiled import lean_kernel
from classifier.methods.default.signals import Candidates

HIDDEN = 64
BATCH = 32
LEAST_SPREAD = 0.2
"""Without it, a signal that hardly varied in training would swamp the rest wherever it does."""
NEGLIGIBLE_ERROR = 0.002


class Network(NamedTuple):
    weights: np.ndarray
    """A row for each of a candidate's signals, then for each overall one, the biases, and the output."""
    centre: np.ndarray
    scale: np.ndarray

    @classmethod
    def untrained(cls, sample: Candidates) -> Self:
        # The first few candidates show the range in which a signal matters.
        first = sample.signals[:, :2]
        inputs = np.hstack([first.reshape(-1, first.shape[2]), sample.overall.repeat(first.shape[1], axis=0)])
        weights = np.random.default_rng(0).normal(0, 0.06, (inputs.shape[1] + 2, HIDDEN))
        return cls(
            weights.astype(np.float32), inputs.mean(axis=0), 1 / (2 * inputs.std(axis=0) + LEAST_SPREAD)
        )

    def matched(self, names: Sequence[str], candidates: Candidates) -> Self:
        """For the candidates' signals, given the names of its own.

        One that they lack counts as its usual value, and one that it has not met weighs nothing.
        """
        if list(names) == list(candidates.names):
            return self
        row_of = {name: row for row, name in enumerate(names)}
        rows = np.array([row_of.get(name, -1) for name in candidates.names])
        met, new = rows >= 0, self.untrained(candidates)
        return type(self)(
            np.vstack([self.weights[rows] * met[:, None], self.weights[-2:]]),
            np.where(met, self.centre[rows], new.centre),
            np.where(met, self.scale[rows], new.scale),
        )

    def probabilities(self, candidates: Candidates) -> np.ndarray:
        chances = np.empty(candidates.codes.shape, np.float32)
        _predict(self, candidates.signals, candidates.overall, self._scratch(candidates), chances)
        return chances

    def fitted(
        self,
        candidates: Candidates,
        targets: np.ndarray,
        order: np.ndarray,
        rate: float,
        pull: float,
        anchor: np.ndarray | None = None,
    ) -> Self:
        """Adam over the texts in `order`, at a falling rate, with the weights pulled to the anchor, or to 0.

        A negative target pads a list that is shorter than the others.
        """
        network = self._replace(weights=self.weights.copy())
        moments, chances = (
            np.zeros((3, *self.weights.shape), np.float32),
            np.empty(targets.shape[1], np.float32),
        )
        lists = candidates.signals, candidates.overall, targets
        anchor = np.zeros_like(self.weights) if anchor is None else anchor
        _fit(network, anchor, *lists, order, rate, pull, moments, self._scratch(candidates), chances)
        return network

    def _scratch(self, candidates: Candidates) -> "Scratch":
        width = candidates.codes.shape[1]
        return Scratch(np.empty(len(self.centre), np.float32), np.empty((width + 1, HIDDEN), np.float32))


class Scratch(NamedTuple):
    inputs: np.ndarray
    hidden: np.ndarray
    """A row for each candidate, and last what they all share."""


@lean_kernel
def _activate(
    network: Network,
    signals: np.ndarray,
    first: int,
    inputs: np.ndarray,
    start: np.ndarray,
    hidden: np.ndarray,
) -> None:
    weights, centre, scale = network.weights[first:], network.centre[first:], network.scale[first:]
    for signal in range(len(signals)):
        inputs[signal] = (signals[signal] - centre[signal]) * scale[signal]
    for unit in range(HIDDEN):
        hidden[unit] = start[unit]
    # Four signals a sweep: the hidden layer is then read and written a quarter as often.
    for quarter in range(len(signals) // 4):
        at = 4 * quarter
        a, b, c, d = inputs[at], inputs[at + 1], inputs[at + 2], inputs[at + 3]
        for unit in range(HIDDEN):
            hidden[unit] += (
                a * weights[at, unit]
                + b * weights[at + 1, unit]
                + c * weights[at + 2, unit]
                + d * weights[at + 3, unit]
            )
    for at in range(len(signals) // 4 * 4, len(signals)):
        for unit in range(HIDDEN):
            hidden[unit] += inputs[at] * weights[at, unit]


@lean_kernel
def _forward(
    network: Network, signals: np.ndarray, overall: np.ndarray, scratch: Scratch, chances: np.ndarray
) -> None:
    shared, output, top = scratch.hidden[-1], network.weights[-1], np.float32(0)
    _activate(network, overall, signals.shape[1], scratch.inputs, network.weights[-2], shared)
    for candidate in range(len(signals)):
        hidden, score = scratch.hidden[candidate], np.float32(0)
        _activate(network, signals[candidate], 0, scratch.inputs, shared, hidden)
        for unit in range(HIDDEN):
            score += max(hidden[unit], np.float32(0)) * output[unit]
        chances[candidate], top = score, max(top, score)
    total = np.exp(-top)  # «None of these» scores 0.
    for candidate in range(len(signals)):
        chances[candidate] = np.exp(chances[candidate] - top)
        total += chances[candidate]
    for candidate in range(len(signals)):
        chances[candidate] /= total


@lean_kernel
def _predict(
    network: Network, signals: np.ndarray, overall: np.ndarray, scratch: Scratch, chances: np.ndarray
) -> None:
    for text in range(len(signals)):
        _forward(network, signals[text], overall[text], scratch, chances[text])


@lean_kernel
def _fit(
    network: Network,
    anchor: np.ndarray,
    signals: np.ndarray,
    overall: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    rate: float,
    pull: float,
    moments: np.ndarray,
    scratch: Scratch,
    chances: np.ndarray,
) -> None:
    weights, centre, scale = network
    slope, mean, square, shared = moments[0], moments[1], moments[2], scratch.hidden[-1]

    def blame(values: np.ndarray, first: int, errors: np.ndarray) -> None:
        for signal in range(len(values)):
            value, row = (
                (values[signal] - centre[first + signal]) * scale[first + signal],
                slope[first + signal],
            )
            for unit in range(HIDDEN):
                row[unit] += value * errors[unit]

    for step in range(len(order)):
        text, size = order[step], len(chances)
        while targets[text, size - 1] < 0:
            size -= 1
        _forward(network, signals[text, :size], overall[text], scratch, chances)
        for unit in range(HIDDEN):
            shared[unit] = 0
        for candidate in range(size):
            error, hidden = chances[candidate] - targets[text, candidate], scratch.hidden[candidate]
            if abs(error) > NEGLIGIBLE_ERROR:
                for unit in range(HIDDEN):
                    passed = error if hidden[unit] > 0 else np.float32(0)
                    slope[-1, unit] += passed * hidden[unit]
                    hidden[unit] = passed * weights[-1, unit]
                    shared[unit] += hidden[unit]
                blame(signals[text, candidate], 0, hidden)
        blame(overall[text], signals.shape[2], shared)
        for unit in range(HIDDEN):
            slope[-2, unit] += shared[unit]
        if step % BATCH == BATCH - 1:
            pace = np.float32(rate * (1 - step / len(order)) * np.sqrt(1 - 0.99 ** (step // BATCH + 1.0)))
            for row in range(len(weights)):
                for unit in range(HIDDEN):
                    total = slope[row, unit] + np.float32(pull) * (weights[row, unit] - anchor[row, unit])
                    mean[row, unit] += np.float32(0.1) * (total - mean[row, unit])
                    square[row, unit] += np.float32(0.01) * (
                        total * total + np.float32(1e-8) - square[row, unit]
                    )
                    weights[row, unit] -= pace * mean[row, unit] / np.sqrt(square[row, unit])
                    slope[row, unit] = 0
