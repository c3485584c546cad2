"""The base of methods that only score codes. It adds calibration, evidence and precedents."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from classifier.examples import TrainingSet
from classifier.explanation import Explanation, Precedent, WeightedWord
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import (
    Context,
    HeldOut,
    Method,
    Progress,
    Ranking,
    State,
    ignore_progress,
    part_of,
)
from classifier.methods.precedents import Precedents
from classifier.methods.score_calibration import ScoreCalibration, ScoredCodes
from classifier.suspects import suspects
from classifier.text import get_language

CANDIDATES = 10
"""How many of a text's best codes share its probability."""
ENOUGH_HELD_OUT = 4000
CELLS_IN_BATCH = 4_000_000
TEXTS_IN_BATCH = 2000
CHARACTERS_TO_EXPLAIN = 2_000_000


@dataclass(eq=False)
class ScoringMethod(Method):
    """Write `fit_scores` and `scores`, and extend `state` and `restore` through `super()`."""

    inner_folds: ClassVar[int] = 5
    needs_examples: ClassVar[bool] = True
    """False for a method that can learn from the rubricator's titles alone."""

    @abstractmethod
    def fit_scores(self, data: TrainingSet, progress: Progress) -> None:
        """Learn to score. `self.coded_` holds the positions of the codes that the data has."""

    @abstractmethod
    def scores(self, texts: Sequence[str]) -> np.ndarray | sparse.csr_array:
        """Higher is likelier, on any scale. Either dense, with a column for each of `self.coded_`
        (-inf: not a candidate), or sparse over the whole hierarchy (stored entries are the candidates)."""

    def for_inner_fold(self) -> Self:
        """An unfitted twin, asked for after the main fit, so that it can take over tuned settings."""
        return type(self)(**self.get_params())

    def fit_ranks(self, data: TrainingSet, context: Context, progress: Progress = ignore_progress) -> Self:
        """Fit without the calibration folds: `rank` gives the same order, with rough probabilities."""
        self.check_options()
        if self.needs_examples and not len(data):
            raise InputError(
                gettext_noop("This method learns only from coded examples, and there are none. Add some.")
            )
        self.context_ = context
        self.classes_ = np.array(context.hierarchy.codes)
        self.coded_ = np.unique(data.shares.indices)
        self.calibration_ = ScoreCalibration()
        self.precedents_ = Precedents(data.texts, data.shares, context.language)
        self.fit_scores(data, progress)
        return self

    def learn(self, data: TrainingSet, progress: Progress) -> HeldOut:
        folds = data.folds_to_hold_out(self.inner_folds, ENOUGH_HELD_OUT)
        steps = np.linspace(0, 1, len(folds) + 2).tolist()
        self.fit_ranks(data, self.context_, part_of(progress, 0, steps[1]))
        found = [self.candidates([])]
        for number, rows in enumerate(folds, start=1):
            found.append(self._unseen(data, rows, part_of(progress, steps[number], steps[number + 1])))
        rows = np.concatenate([np.empty(0, np.int64), *folds])
        held_out = ScoredCodes(*map(np.concatenate, zip(*found, strict=True)))
        if len(rows):
            shares = data.shares_of(rows, held_out.positions)
            self.calibration_ = ScoreCalibration.fitted(held_out, shares, self._proposable())
        if len(rows) < len(data) and len(doubted := suspects(data, self.precedents_.vectors, rows)):
            self.rechecked_ = HeldOut(
                doubted, self._calibrated(self._unseen(data, doubted, ignore_progress), 5)
            )
        progress(1.0)
        return HeldOut(rows, self._calibrated(held_out, 5))

    def rank(self, texts: Sequence[str], count: int = 5) -> Ranking:
        return self._calibrated(self.candidates(texts, max(count, CANDIDATES)), count)

    def candidates(self, texts: Sequence[str], count: int = CANDIDATES) -> ScoredCodes:
        """The best current codes and their raw scores."""
        found = ScoredCodes(np.full((len(texts), count), -1, np.int32), np.full((len(texts), count), -np.inf))
        batch = int(np.clip(CELLS_IN_BATCH // max(len(self.coded_), 1), 1, TEXTS_IN_BATCH))
        for start in range(0, len(texts), batch):
            positions, scores = self._table(texts[start : start + batch])
            best = _best_columns(scores, count)
            cells = np.s_[start : start + batch, : best.shape[1]]
            found.positions[cells] = np.take_along_axis(positions, best, axis=1)
            found.scores[cells] = np.take_along_axis(scores, best, axis=1)
        found.positions[np.isneginf(found.scores)] = -1
        return found

    def explain(self, text: str, code: str) -> Explanation:
        return Explanation(code, self.precedents(text, code), self.weighted_words(text, code))

    def precedents(self, text: str, code: str) -> list[Precedent]:
        return self.precedents_.nearest(text, self.context_.hierarchy.position[code], code)

    def precedents_of(self, texts: Sequence[str], codes: Sequence[str]) -> list[list[Precedent]]:
        return list(map(self.precedents, texts, codes))

    def weighted_words(self, text: str, code: str) -> list[WeightedWord]:
        """What the code's lead over its best rival loses when each word is struck out."""
        spans = defaultdict(list)
        for token in get_language(self.context_.language).tokens(text):
            spans[token.word].append((token.start, token.end))
        struck = list(spans.values())[: CHARACTERS_TO_EXPLAIN // max(len(text), 1)]
        positions, scores = self._table([text, *(_without(text, places) for places in struck)])
        own = positions == self.context_.hierarchy.position[code]
        if not np.isfinite(scores[0, own[0]]).any():
            return []
        scores = np.maximum(scores, scores[np.isfinite(scores)].min())
        lead = np.where(own, scores, scores.min()).max(axis=1)
        if not own.all():
            lead -= np.where(own, scores.min(), scores).max(axis=1)
        words = [
            WeightedWord(text[start:end], start, end, float(loss) / len(places))
            for places, loss in zip(
                struck, (lead[0] - lead[1:]) / self.calibration_.typical_lead, strict=True
            )
            for start, end in places
            if abs(loss) > 1e-6
        ]
        return sorted(words, key=lambda word: word.start)

    def state(self) -> State:
        return {
            "coded": self.coded_,
            "calibration": asdict(self.calibration_),
            "precedents": {"texts": self.precedents_.texts, "shares": self.precedents_.shares},
        }

    def restore(self, state: State) -> None:
        self.coded_ = state["coded"]
        self.calibration_ = ScoreCalibration(**state["calibration"])
        self.precedents_ = Precedents(**state["precedents"], language=self.context_.language)

    def _unseen(self, data: TrainingSet, rows: np.ndarray, progress: Progress) -> ScoredCodes:
        rest = data.subset(np.setdiff1d(np.arange(len(data)), rows))
        twin = self.for_inner_fold().fit_ranks(rest, self.context_, progress)
        return twin.candidates([data.texts[row] for row in rows])

    def _table(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Positions and scores as two arrays of one shape, with retired codes at -inf."""
        scores = self.scores(texts)
        if isinstance(scores, np.ndarray):
            positions = np.broadcast_to(self.coded_, scores.shape)
            return positions, np.where(self.context_.hierarchy.current[self.coded_], scores, -np.inf)
        lengths = np.diff(scores.indptr)
        stored = np.arange(max(lengths.max(), 1)) < lengths[:, None]
        positions, table = np.full(stored.shape, -1, np.int32), np.full(stored.shape, -np.inf)
        positions[stored] = scores.indices
        table[stored] = np.where(self.context_.hierarchy.current[scores.indices], scores.data, -np.inf)
        return positions, table

    def _proposable(self) -> int:
        return int(self.context_.hierarchy.current.sum())

    def _calibrated(self, found: ScoredCodes, count: int) -> Ranking:
        probabilities = np.zeros(found.scores.shape, np.float32)
        probabilities[:, :CANDIDATES] = self.calibration_.probabilities(
            found.scores[:, :CANDIDATES], self._proposable()
        )
        return Ranking(found.positions[:, :count], probabilities[:, :count])


def _best_columns(scores: np.ndarray, count: int) -> np.ndarray:
    if scores.shape[1] <= 4 * count:
        return np.argsort(-scores, axis=1, kind="stable")[:, :count]
    best = np.sort(np.argpartition(-scores, count, axis=1)[:, :count], axis=1)
    return np.take_along_axis(best, _best_columns(np.take_along_axis(scores, best, axis=1), count), axis=1)


def _without(text: str, places: list[tuple[int, int]]) -> str:
    starts, ends = zip(*places, strict=True)
    return " ".join(text[end:start] for end, start in zip((0, *ends), (*starts, len(text)), strict=True))
