"""A project's model as it answers now: with the decisions made since, today's codes and threshold."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from annotation.projects.models import Project
from annotation.training.corrections import Corrections
from annotation.training.memory import memory_of
from annotation.training.models import ModelVersion
from annotation.training.predictions.stale_cases import NEVER, threshold_in_force
from annotation.training.versions.store import model_of
from classifier.methods.base import Ranking
from classifier.model import OFFERED, RANKED, sure_ancestors
from classifier.text.identity import fold


class Proposal(NamedTuple):
    suggestions: list[Any]
    """[code id, probability], best first."""
    ancestor: Any
    sure: bool
    corrected: bool


class Coder:
    def __init__(self, project: Project, version: ModelVersion) -> None:
        self.project, self.version = project, version
        self.model = model_of(version)
        self.memory = memory_of(version)
        self.tree = project.tree()
        if version.precision != project.precision:
            self._retarget()
        self.threshold = threshold_in_force(project, version)

    @cached_property
    def corrections(self) -> Corrections | None:
        return self.memory.corrections(self.model, self.project)

    def propose(self, texts: list[str]) -> Iterator[Proposal]:
        if not texts:
            return
        ranking = own = self.model.method.rank(texts, RANKED)
        corrected = np.zeros(len(texts), bool)
        if self.corrections:
            ranking, corrected = self.corrections.apply(texts, own)
        # Cut, not rounded, so that a stored confidence never passes a threshold that the true one missed.
        ranking = Ranking(ranking.positions, np.floor(ranking.probabilities.astype(float) * 1e4) / 1e4)
        enough = self.threshold or self.project.precision
        ancestors, masses = sure_ancestors(self.model.hierarchy, ranking, enough)
        id_at = self.memory.code_ids(self.model, self.tree)
        ids = id_at[ranking.positions]
        sure = self._sure(texts, own, ranking) & (ids[:, 0] > 0)
        columns = (ids, ranking.probabilities, id_at[ancestors], masses.round(4), sure, corrected)
        for codes, chances, ancestor, mass, *flags in zip(*(each.tolist() for each in columns), strict=True):
            suggestions = [[code, chance] for code, chance in zip(codes, chances, strict=True) if code]
            yield Proposal(suggestions[:OFFERED], [ancestor, mass] if ancestor else None, *flags)

    def _sure(self, texts: list[str], own: Ranking, corrected: Ranking) -> np.ndarray:
        """Decisions on other texts can take `auto` away but never give it: only the model is calibrated."""
        confidence = np.minimum(own.probabilities[:, 0], corrected.probabilities[:, 0])
        sure = (confidence >= (self.threshold or NEVER)) & (own.positions[:, 0] == corrected.positions[:, 0])
        # Nor is it calibrated on its own examples, which are open again only if their labels were taken back.
        rows = np.flatnonzero(sure)
        sure[rows] = self.model.known.find([fold(texts[row]) for row in rows]) < 0
        return sure

    def _retarget(self) -> None:
        """A new target needs no training: the same evidence gives its threshold."""
        version, evidence = self.version, self.model.evidence
        version.precision = self.project.precision
        version.threshold = evidence.threshold_for(version.precision)
        version.figures = evidence.figures(version.precision)
        version.save(update_fields=["precision", "threshold", "figures"])
