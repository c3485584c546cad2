"""Coarser answers: a group, or an attribute, that is sure where no single code is."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from classifier.calibration import ONE_SIDED_95, least_confidence, wilson
from classifier.examples import TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import HeldOut, Ranking

WEIGHED, LABELS, THRESHOLDS = 5, 3, 26
LEVEL, ATTRIBUTE, SEVERAL = "level:", "attribute:", ";"


def choices_in(hierarchy: Hierarchy) -> list[str]:
    """`level:3` accepts a group of that depth or deeper; `attribute:NAME`, any code if that is sure."""
    attributes = sorted({name for node in hierarchy for name in node.attributes})
    levels = range(1, hierarchy.paths.shape[1])
    return [*(f"{LEVEL}{level}" for level in levels), *(ATTRIBUTE + name for name in attributes)]


def check_coarseness(coarseness: str, hierarchy: Hierarchy) -> None:
    if coarseness and coarseness not in choices_in(hierarchy):
        raise InputError(
            gettext_noop("This rubricator has no coarser answer “%(given)s”. Choose from: %(choices)s."),
            given=coarseness[:80],
            choices=", ".join(choices_in(hierarchy)) or "—",
        )


def covers(coarseness: str, hierarchy: Hierarchy, answer: str, code: str) -> bool:
    """Whether a coarse answer is right for a name with this code."""
    if coarseness.startswith(ATTRIBUTE):
        name = coarseness.removeprefix(ATTRIBUTE)
        return hierarchy.attribute_of(answer, name) == hierarchy.attribute_of(code, name)
    return any(node.code == answer for node in hierarchy.lineage(code))


class Groups:
    """The groups that a coarseness accepts, in the codes of the hierarchy that a model was trained on."""

    def __init__(self, trained: Hierarchy, today: Hierarchy, coarseness: str) -> None:
        kind, _, name = coarseness.partition(":")
        self.paths, self.level = trained.paths, int(name) if f"{kind}:" == LEVEL else None
        self.usable = np.array([*(code in today.current_codes for code in trained.codes), False])
        self.has_children = np.isin(np.arange(len(trained) + 1), trained.parents)
        self.values = np.full(len(trained) + 1, -1)
        if not self.level:
            values = [today.attribute_of(code, name) if code in today else "" for code in trained.codes]
            # A code that allows several values is sure of none.
            number = {value: n for n, value in enumerate(set(values)) if value and SEVERAL not in value}
            self.values[:-1] = [number.get(value, -1) for value in values]

    def answers(self, ranking: Ranking, threshold: float) -> tuple[np.ndarray, np.ndarray]:
        """Each text's coarse code, or -1, and the chance that its group or attribute is right."""
        positions, chances = (part[:, :WEIGHED] for part in ranking)
        paths, rows = self.paths[positions], np.arange(len(positions))
        path, values = paths[:, 0], self.values[positions]
        masses = np.einsum("tk,tkd->td", chances, paths == path[:, None])
        fitting = (masses >= threshold) & self.usable[path] & self.has_children[path]
        if self.level:
            fitting[:, : self.level - 1] = False
        else:
            fitting &= self.values[path] == values[:, :1]
        depth = path.shape[1] - 1 - fitting[:, ::-1].argmax(axis=1)
        groups = np.where(fitting[rows, depth], path[rows, depth], -1)
        if self.level:
            return groups, np.minimum(masses[rows, depth], 1)
        # Where no sure group has the attribute, the best code stands for it.
        mass = (chances * (values == values[:, :1])).sum(axis=1)
        sure = (mass >= threshold) & (values[:, 0] >= 0) & self.usable[positions[:, 0]]
        return np.where(sure, np.where(groups >= 0, groups, positions[:, 0]), -1), np.minimum(mass, 1)

    def agree(self, answers: np.ndarray, labels: np.ndarray) -> np.ndarray:
        """Whether any of each text's labels lies in its group, or has its attribute."""
        if self.level:
            return (self.paths[labels] == answers[:, None, None]).any(axis=(1, 2))
        return (self.values[labels] == self.values[answers][:, None]).any(axis=1)


groups_of = lru_cache(maxsize=16)(Groups)


class Gain(NamedTuple):
    threshold: float
    share: float
    """Of all held-out texts, those that would be `partial`."""
    precision: float


@dataclass(eq=False)
class CoarseEvidence:
    """The held-out rankings and their labels, so that any coarseness can be proven with no training."""

    positions: np.ndarray
    probabilities: np.ndarray
    labels: np.ndarray
    _found: dict = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, held_out: HeldOut, data: TrainingSet) -> Self:
        shares = data.shares[np.asarray(held_out.rows, int)]
        places = np.minimum(shares.indptr[:-1, None] + np.arange(LABELS), shares.indptr[1:, None] - 1)
        positions, probabilities = (part[:, :WEIGHED] for part in held_out.ranking)
        return cls(positions, probabilities.astype(np.float32), shares.indices[places])

    def state(self) -> list[np.ndarray]:
        return [self.positions, self.probabilities, self.labels]

    def gain(self, groups: Groups, precision: float, auto_from: float | None) -> Gain | None:
        """The lowest threshold at which coarse answers meet the target by themselves, unaided by `auto`."""
        if (key := (groups, precision, auto_from)) not in self._found:
            self._found[key] = self._lowest(*key)
        return self._found[key]

    def _lowest(self, groups: Groups, precision: float, auto_from: float | None) -> Gain | None:
        doubtful = self.probabilities[:, 0] < (auto_from or np.inf)
        ranking = Ranking(self.positions[doubtful], self.probabilities[doubtful])
        for threshold in np.linspace(least_confidence(precision), 1, THRESHOLDS)[:-1].tolist():
            answers, _ = groups.answers(ranking, threshold)
            right = groups.agree(answers, self.labels[doubtful])[answers >= 0]
            if len(right) and wilson(right.mean(), len(right), ONE_SIDED_95)[0] >= precision:
                return Gain(threshold, len(right) / len(doubtful), float(right.mean()))
        return None


def led_by(ranking: Ranking, rows: np.ndarray, answers: np.ndarray, chances: np.ndarray) -> Ranking:
    """With a coarse answer put before the codes of each of these rows."""
    positions, probabilities = ranking.positions.copy(), ranking.probabilities.astype(float)
    for part, first in ((positions, answers), (probabilities, chances)):
        part[rows] = np.c_[first, part[rows, :-1]]
    positions[rows, 1:] = np.where(positions[rows, 1:] == answers[:, None], -1, positions[rows, 1:])
    return Ranking(positions, probabilities)
