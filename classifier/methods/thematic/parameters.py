"""Tuning τ, the threshold, the penalty and the core's weight on a part of the training texts."""

from collections.abc import Callable
from functools import cache

import numpy as np
from scipy import sparse

from classifier.examples import TrainingSet
from classifier.methods.base import Progress
from classifier.methods.thematic.collection import Collection
from classifier.methods.thematic.leaves import Leaves
from classifier.methods.thematic.savings import Settings
from classifier.methods.thematic.votes import votes
from classifier.words.chains import DEFAULT_DECAY, DEFAULT_THRESHOLD

USUAL = Settings(DEFAULT_DECAY, DEFAULT_THRESHOLD, penalty=0.35, core_weight=1.5)
TRIED = {"core_weight": (1.1, 2.2), "penalty": (0.2, 0.6), "threshold": (0.12, 0.3), "decay": (0.5, 0.9)}
PARTS = 3
FEWEST_HELD_OUT = 30
MOST_HELD_OUT = 1500
SOFTNESS = 0.2
"""A lead of this part of the usual one counts as three quarters right."""


def starting_point(given: dict[str, float]) -> Settings:
    """Two links give at most τ/2, so the threshold has to stay below that."""
    decay = given.get("decay", max(USUAL.decay, min(1.0, 2.5 * given.get("threshold", 0))))
    return USUAL._replace(decay=decay, threshold=min(USUAL.threshold, decay / 3))._replace(**given)


def tuned(
    data: TrainingSet,
    collect: Callable[[TrainingSet], Collection],
    given: dict[str, float],
    beam: int,
    nearest_only: bool,
    progress: Progress,
) -> Settings:
    """Try the settings that are not given one at a time, and keep a gain of two standard errors."""
    best = starting_point(given)
    trials = [(name, value) for name, values in TRIED.items() if name not in given for value in values]
    held_out = np.flatnonzero(data.folds(PARTS) == 0)[:MOST_HELD_OUT]
    if not trials or min(len(held_out), len(data) - len(held_out)) < FEWEST_HELD_OUT:
        return best
    collection = collect(data.subset(np.setdiff1d(np.arange(len(data)), held_out)))
    asked = data.subset(held_out)
    texts = collection.knowledge.read(asked.texts)

    @cache
    def leaves(decay: float, threshold: float) -> tuple[Leaves, Leaves]:
        settings = USUAL._replace(decay=decay, threshold=threshold)
        return collection.knowledge.leaves(texts.forest.terms, texts.new_links, settings), collection.leaves(
            settings
        )

    candidates = collection.pruned(texts.forest, leaves(best.decay, best.threshold)[0], beam)

    def credit(settings: Settings) -> np.ndarray:
        likeness = collection.compare(
            texts.forest, *leaves(settings.decay, settings.threshold), candidates, settings
        )
        return _soft_credit(votes(candidates, likeness, collection.shares, nearest_only), asked.shares)

    best_credit = credit(best)
    for done, (name, value) in enumerate(trials):
        progress(done / len(trials))
        trial = best._replace(**{name: value})
        if trial.threshold < trial.decay / 2:
            gains = credit(trial) - best_credit
            if gains.mean() > 2 * gains.std() / np.sqrt(len(gains)):
                best, best_credit = trial, best_credit + gains
    return best


def _soft_credit(scores: sparse.csr_array, shares: sparse.csr_array) -> np.ndarray:
    """Right or wrong, smoothed by the lead of a right code: plain accuracy is too coarse to compare by."""
    right = scores.multiply(shares > 0)
    leads = (right.max(axis=1) - (scores - right).max(axis=1)).toarray().ravel()
    return 0.5 + np.tanh(leads / (2 * SOFTNESS * max(np.abs(leads).mean(), 1e-9))) / 2
