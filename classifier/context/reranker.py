"""What has been learned of the context columns, laid over a method's rankings."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy import sparse

from classifier.calibration import HeldOutEvidence
from classifier.compiled import in_threads, spans
from classifier.context.candidates import Clues, Views, candidates_of
from classifier.context.counts import CodeCounts, kin_of
from classifier.context.features import ContextFeatures, places_in
from classifier.context.keys import Successors, successors_of
from classifier.explanation import WeightedCell
from classifier.known import digests_of
from classifier.methods.base import Context, Ranking, State
from classifier.methods.default.confidence import log_odds
from classifier.methods.default.network import Network
from classifier.records import Cells, key_of
from classifier.status import CONTEXT, CONTEXT_AND_LABELS, NAME_ALONE, SAME_RECORD, threshold_within

if TYPE_CHECKING:
    from classifier.model import Model

STORED_AS_THEY_ARE = "successors", "counts", "overall", "network", "held_out", "records", "record_codes"
BLOCK = 512
LEFT_TO_THE_NAME = 0.01
LIKELY = 0.5
FAINTEST_WEIGHT = 0.2
KEPT_FOR_DRIFT = 0.2
"""Of the errors that the target allows. What a supplier or a buyer stands for changes from month to month."""


@dataclass
class ContextReranker:
    context: Context
    features: ContextFeatures
    successors: Successors
    counts: sparse.csr_array
    """Features by codes."""
    overall: np.ndarray
    network: Network
    held_out: Ranking
    """Of each example's name, by a method that had not seen it; padding where none was made."""
    records: np.ndarray
    """The examples' digests, sorted."""
    record_codes: np.ndarray
    """The code on which each one's labels agree, or -1."""
    evidence: list[HeldOutEvidence]
    """For names that are new, and for names that the examples have."""

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.features.column_names, *self.successors]))

    def apply(
        self, model: "Model", texts: Sequence[str], cells: Sequence[Cells], ranking: Ranking, bars: np.ndarray
    ) -> tuple[Ranking, np.ndarray, np.ndarray]:
        """Each record's ranking, the confidence from which it is `auto`, and what was weighed.

        A record of which context can say nothing keeps what it had.
        """
        rows = np.flatnonzero(self._has_a_say(cells, ranking)).tolist()
        texts, cells = [texts[row] for row in rows], [cells[row] for row in rows]
        names, ranking, bars = self.features.names_of(texts), Ranking(*map(np.copy, ranking)), bars.copy()
        own = Ranking(*(part[rows] for part in ranking))
        ranking.positions[rows], ranking.probabilities[rows] = self._reranked(texts, names, cells, own)
        weighed, known = np.full(len(bars), NAME_ALONE), np.flatnonzero(names >= 0)
        weighed[rows] = np.where(names >= 0, CONTEXT_AND_LABELS, CONTEXT)
        new_bar, known_bar = (each or np.inf for each in self.thresholds(model))
        bars[rows] = np.where(names >= 0, known_bar, new_bar)
        places = places_in(
            self.records, digests_of(key_of(texts[at], cells[at], self.columns) for at in known)
        )
        taught, codes = np.array(rows, int)[known[places >= 0]], self.record_codes[places[places >= 0]]
        bars[taught] = np.inf  # No model is calibrated on its own examples.
        weighed[taught[ranking.positions[taught, 0] == codes]] = SAME_RECORD
        return ranking, bars, weighed

    def thresholds(self, model: "Model") -> list[float | None]:
        precision = 1 - (1 - model.precision) * (1 - KEPT_FOR_DRIFT)
        return [
            threshold_within(each.threshold_for(precision), model.least_threshold) for each in self.evidence
        ]

    def weigh(self, text: str, cells: Cells, code: str, ranking: Ranking) -> list[WeightedCell]:
        """How far each cell moves the code's log-odds, the weightiest first. `ranking` is the text's."""
        if not self._has_a_say([cells], ranking)[0]:
            return []
        columns = [name for name in self.columns if name in cells]
        position = self.context.hierarchy.position[code]
        trials = [cells, *({name: cells[name] for name in columns if name != left} for left in columns)]
        repeated = Ranking(*(part.repeat(len(trials), axis=0) for part in ranking))
        texts = [text] * len(trials)
        positions, probabilities = self._reranked(texts, self.features.names_of(texts), trials, repeated)
        odds = log_odds(np.clip((probabilities * (positions == position)).sum(axis=1), 1e-3, 1 - 1e-4))
        found = []
        for name, weight in zip(columns, (odds[0] - odds[1:]).tolist(), strict=True):
            if abs(weight) >= FAINTEST_WEIGHT:
                counts = self.counts[self.features.value_of(name, cells[name])].toarray()
                examples, with_code = round(counts.sum()), round(counts[:, position].sum())
                by_key = position in successors_of(self.successors, [{name: cells[name]}])
                found.append(WeightedCell(name, cells[name], weight, examples, with_code, by_key))
        return sorted(found, key=lambda cell: -abs(cell.weight))

    def state(self) -> State:
        return {
            "features": self.features.state(),
            "evidence": list(map(asdict, self.evidence)),
            **{name: getattr(self, name) for name in STORED_AS_THEY_ARE},
        }

    @classmethod
    def restored(cls, state: State, context: Context) -> Self:
        parts: State = {
            "features": ContextFeatures.restored(state["features"], context),
            "evidence": [HeldOutEvidence(**each) for each in state["evidence"]],
            "network": Network(*state["network"]),
            "held_out": Ranking(*state["held_out"]),
        }
        return cls(context, **state | parts)

    def _has_a_say(self, cells: Sequence[Cells], ranking: Ranking) -> np.ndarray:
        """Counts are against any code without examples, so only a key may overrule a name that has one."""
        filled = np.array([not each.keys().isdisjoint(self.columns) for each in cells], bool)
        new_code = (self.overall[ranking.positions[:, 0]] == 0) & (ranking.probabilities[:, 0] > LIKELY)
        return filled & (~new_code | (successors_of(self.successors, cells) >= 0).any(axis=1))

    def _reranked(
        self, texts: Sequence[str], names: np.ndarray, cells: Sequence[Cells], ranking: Ranking
    ) -> Ranking:
        by_name = Ranking(*(part[:, : self.held_out.positions.shape[1]].copy() for part in ranking))
        # The method knows its examples by heart, and the network has learned only from what it had not seen.
        for part, stored in zip(by_name, self.held_out, strict=True):
            part[names >= 0] = stored[names[names >= 0]]
        clues = Clues(self.features.read(texts, names, cells), by_name, successors_of(self.successors, cells))
        counted, views, kin, hierarchy = self._counted, self._views, self._kin, self.context.hierarchy
        result = Ranking(*map(np.copy, ranking))

        def rerank(span: slice) -> None:
            found = candidates_of(clues.take(span), counted, views, kin, hierarchy)
            own = Ranking(*(part[span] for part in ranking))
            best = _with_the_rest(found.codes, self.network.probabilities(found), own)
            result.positions[span], result.probabilities[span] = best

        list(in_threads(rerank, spans(len(names), BLOCK)))
        return result

    @cached_property
    def _counted(self) -> CodeCounts:
        return CodeCounts.of(self.counts, self.overall, self.context.hierarchy)

    @cached_property
    def _views(self) -> Views:
        return Views(self.features.views, len(self.features.view_names))

    @cached_property
    def _kin(self) -> np.ndarray:
        return kin_of(self.context.hierarchy)


def _with_the_rest(codes: np.ndarray, chances: np.ndarray, own: Ranking) -> Ranking:
    """The best candidates. Where there are few, the name's own ranking fills the list."""
    new = ~(own.positions[:, :, None] == codes[:, None]).any(axis=2)
    rest = LEFT_TO_THE_NAME * (1 - chances.sum(axis=1, keepdims=True)).clip(1e-6) * own.probabilities
    codes = np.hstack([codes, np.where(new, own.positions, -1)])
    chances = np.where(codes >= 0, np.hstack([chances, rest]), -1)
    best = np.argsort(-chances, axis=1, kind="stable")[:, : own.positions.shape[1]]
    return Ranking(np.take_along_axis(codes, best, 1), np.take_along_axis(chances, best, 1).clip(0))
