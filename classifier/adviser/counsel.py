"""An examined adviser's advice, laid over a model's rankings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from classifier.adviser.advice import Advice
from classifier.adviser.exam import Exam
from classifier.adviser.signals import SignalTable, chances_in, signals_of, vector_of
from classifier.methods.base import Ranking, State
from classifier.status import threshold_within
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.model import Model


@dataclass
class Counsel:
    exam: Exam
    advice: Mapping[str, Advice]
    """By folded text."""

    def advice_on(self, keys: list[str]) -> Mapping[str, Advice]:
        """It holds at least the advice on these texts. Override it to fetch that from elsewhere."""
        return self.advice

    def apply(
        self, model: "Model", texts: Sequence[str], own: Ranking, bars: np.ndarray
    ) -> tuple[Ranking, np.ndarray]:
        """The rankings with the advice weighed in, and the confidence from which each text is `auto`.

        A text that is `auto` without advice is left alone.
        """
        doubtful = np.flatnonzero(own.probabilities[:, 0] < bars).tolist() if self.exam.passed else []
        keys = [fold(texts[row]) for row in doubtful]
        found = self.advice_on(keys)
        advised = {
            row: advice
            for row, key in zip(doubtful, keys, strict=True)
            if (advice := found.get(key))
            and advice.picks is not None
            and not advice.outdated(model.hierarchy)
        }
        if not advised:
            return own, bars
        rows, trained, uses = list(advised), model.method.context_.hierarchy, Counter(model.evidence.given)
        ours = chances_in(Ranking(own.positions[rows], own.probabilities[rows]), trained)
        pairs = zip(advised.values(), ours, strict=True)
        table = SignalTable.of([signals_of(advice, chances, trained, uses) for advice, chances in pairs])
        result = Ranking(own.positions.copy(), own.probabilities.copy())
        result.positions[rows], result.probabilities[rows] = -1, 0
        for row, chances in zip(rows, table.ranked(table.chances(vector_of(self.exam.weights))), strict=True):
            codes = list(chances)[: own.positions.shape[1]]
            result.positions[row, : len(codes)] = [trained.position[code] for code in codes]
            result.probabilities[row, : len(codes)] = [chances[code] for code in codes]
        # The exam was on names alone, so it proves nothing of answers that their other columns have moved.
        evidence = None if model.context else self.exam.evidence
        proven = evidence.threshold_for(model.precision) if evidence else None
        bars = bars.copy()
        bars[rows] = threshold_within(proven, model.least_threshold) or np.inf
        return result, bars

    def state(self) -> State:
        return {"exam": self.exam.state(), "advice": [each._asdict() for each in self.advice.values()]}

    @classmethod
    def restored(cls, state: State) -> Self:
        advice = (Advice(**each) for each in state["advice"])
        return cls(Exam.restored(state["exam"]), {each.key: each for each in advice})
