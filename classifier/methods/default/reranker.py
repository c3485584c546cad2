"""The second stage: the network that scores candidates, adapted to each training set."""

from functools import cache
from importlib.resources import files

import numpy as np

from classifier.compiled import in_threads
from classifier.methods.default.network import Network
from classifier.methods.default.signals import Candidates

RATE = 0.004
PULL = 200.0
"""Towards the prior, divided by the number of texts: few texts change the network little."""
EPOCHS, MOST_SHOWN = 4, 50_000


@cache
def prior_network() -> tuple[Network, list[str]]:
    """How signals weigh across many rubricators and training sizes. `python -m benchmarks prior` makes it."""
    with files(__package__).joinpath("prior.npz").open("rb") as file:
        arrays = dict(np.load(file))
    names = arrays.pop("names").tolist()
    return Network(**arrays), names


def first_format_signals() -> list[str]:
    """The order in which model files of format 1 hold their weights."""
    return files(__package__).joinpath("format_1_signals.txt").read_text("ascii").split()


def adapted(candidates: Candidates, shares: np.ndarray) -> tuple[Network, np.ndarray]:
    """Fit to held-out candidates. Also give their chances, each by a network that has not seen that text."""
    prior, names = prior_network()
    prior = prior.matched(names, candidates)
    targets = shares.astype(np.float32)
    # Neighbouring rows are often near copies, so the halves are cut in runs rather than alternately.
    halves = np.arange(len(targets)) * 48 // len(targets) % 2
    chances = np.empty(targets.shape, np.float32)

    def fit_without(half: int) -> np.ndarray:
        rows, random = np.flatnonzero(halves != half), np.random.default_rng(half)
        order = np.concatenate([random.permutation(rows) for _ in range(EPOCHS)])[:MOST_SHOWN]
        network = prior.fitted(candidates, targets, order, RATE, PULL / max(len(rows), 1), prior.weights)
        chances[halves == half] = network.probabilities(candidates.take(halves == half))
        return network.weights

    # Networks that left one start stay close enough for their weights to be averaged.
    return prior._replace(weights=np.mean(list(in_threads(fit_without, (0, 1))), axis=0)), chances
