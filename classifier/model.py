"""A trained method with all that turns its rankings into decisions."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from classifier import artifact
from classifier.adviser.counsel import Counsel
from classifier.calibration import HeldOutEvidence
from classifier.corrections import Corrections
from classifier.explanation import Explanation, WeightedCell
from classifier.frames import classify_frame
from classifier.hierarchy import Hierarchy
from classifier.known import TAKEN_BACK, KnownTexts, digests_of
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import RANKED, Method, Ranking
from classifier.prediction import Prediction, Status
from classifier.proof.coarse import CoarseEvidence, Gain, groups_of, led_by
from classifier.proof.familiarity import are_familiar
from classifier.proof.survey import Survey
from classifier.proof.terms import Proofs, ProvenFiles
from classifier.records import NO_CELLS, AnyRecord, Cells, Record, cells_in, key_of, record_of, texts_of
from classifier.rules.rule import Rule
from classifier.rules.rulebook import Rulebook
from classifier.status import (
    CONTEXT_AND_LABELS,
    NAME_ALONE,
    NO_EFFECT,
    SAME_RECORD,
    UNLABELLED,
    RuleEffect,
    TextLabels,
    in_context,
    offered,
    resolve,
    shares_of,
    status_of,
    threshold_within,
)
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.context.reranker import ContextReranker

logger = logging.getLogger(__name__)
BATCH = 8192
OFFERED = 5


class Forecast(NamedTuple):
    """What the model thinks of a text, whatever its labels say."""

    codes: tuple[str, ...]
    probabilities: tuple[float, ...]
    ancestor: tuple[str, float] | None
    sure: bool
    corrected: bool
    """Decisions on similar texts had a say."""
    weighed: int = NAME_ALONE
    partial: bool = False


@dataclass(eq=False)
class Model:
    """Only the method and its evidence come from training. The other fields may be newer."""

    method_name: str
    method: Method
    evidence: HeldOutEvidence
    known: KnownTexts
    precision: float
    """The share of `auto` texts that must be right. It can be changed without training again."""
    report: dict[str, Any]
    hierarchy: Hierarchy
    least_threshold: float = 0.0
    """Set by spot checks that missed the target: below it, held-out labels prove nothing."""
    corrections: Corrections | None = None
    counsel: Counsel | None = None
    context: "ContextReranker | None" = field(default=None, kw_only=True)
    rules: Rulebook | None = field(default=None, kw_only=True)
    doubts: dict[str, tuple[str, float]] = field(default_factory=dict, kw_only=True)
    """As `HeldOutEvidence.doubts`, for all the training texts. A model file does not keep them."""
    files: ProvenFiles = field(default=ProvenFiles(), kw_only=True)
    coarseness: str = field(default="", kw_only=True)
    """How coarse a `partial` answer may be, as `level:3` or `attribute:NAME`. Empty allows none."""
    coarse_evidence: CoarseEvidence | None = field(default=None, kw_only=True)

    @property
    def language(self) -> str:
        return self.method.context_.language

    @property
    def threshold(self) -> float | None:
        """The confidence from which a text like the labelled ones is `auto`; None when nothing is."""
        return threshold_within(self.evidence.threshold_for(self.precision), self.least_threshold)

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns beside the name that it reads as context. Rules may test others."""
        return self.context.columns if self.context else ()

    def with_rules(self, rules: Iterable[Rule]) -> "Model":
        """A model that has these rules in place of its own."""
        book = Rulebook(rules, self.hierarchy, self.language)
        for rule in book.rules:
            rule.check_codes(self.hierarchy.current_codes)
        return replace(self, rules=book or None)

    def coarse_gain(self, coarseness: str) -> Gain | None:
        """What held-out labels prove of such answers; None if nothing."""
        if not (coarseness and self.coarse_evidence) or self.least_threshold > 1:
            return None
        groups = groups_of(self.method.context_.hierarchy, self.hierarchy, coarseness)
        return self.coarse_evidence.gain(groups, self.precision, self.threshold)

    def survey(self) -> Survey:
        """A new test of whether a file is like the labelled texts, for `classify` or `stream` to fill."""
        return Survey(self)

    def classify(
        self,
        texts: Iterable[AnyRecord],
        labels: Mapping[str, TextLabels] | None = None,
        survey: Survey | None = None,
    ) -> list[Prediction]:
        """The texts are judged as one file."""
        texts, own = list(texts) if isinstance(texts, Iterator) else texts, survey or self.survey()
        found = list(self.stream(texts, labels, own))
        if own.changed_its_mind:
            found = list(self.stream(texts, labels, own))
        if survey is None and own.reason:
            logger.warning("%s", own.reason)
        return found

    def classify_frame(self, frame: Any, column: Any) -> Any:
        """A copy of a pandas or Polars frame, with Keta's five columns for the names in that one."""
        return classify_frame(self, frame, column)

    def stream(
        self,
        texts: Iterable[AnyRecord],
        labels: Mapping[str, TextLabels] | None = None,
        survey: Survey | None = None,
        matched: Iterator[RuleEffect] | None = None,
    ) -> Iterator[Prediction]:
        """Holds one batch at a time, and judges it with those before. `labels` replace the model's own.

        `matched` are the rules' effects on the texts, if the caller has them already.
        """
        if isinstance(texts, str | Record | Mapping):
            raise TypeError("Pass a list of texts, not one string")
        remaining, columns, survey = iter(texts), self.columns, survey or self.survey()
        while batch := list(islice(remaining, BATCH)):
            names = texts_of(batch)
            folded = [fold(name) for name in names]
            keys: list[Any] = folded
            if columns:
                cells = [cells_in(record_of(each).context, columns) for each in batch]
                keys = [key and (key, *own.items()) for key, own in zip(folded, cells, strict=True)]
            if self.rules:
                contexts = (NO_CELLS if isinstance(each, str) else record_of(each).context for each in batch)
                effects = list(islice(matched or map(self.rules.effect, folded, contexts), len(batch)))
                if self.rules.columns:
                    keys = [key and (key, effect) for key, effect in zip(keys, effects, strict=True)]
            distinct = dict(zip(keys, range(len(batch)), strict=True))
            distinct.pop("", None)
            rows = list(distinct.values())
            digests = digests_of(folded[row] for row in rows)
            said = self.known.at(digests)
            if labels is not None:
                pairs = zip(rows, said, strict=True)
                said = [
                    labels.get(folded[row], own if own is UNLABELLED else TAKEN_BACK) for row, own in pairs
                ]
            if columns:
                # Rows that people decided apart from their name are filed under their records' keys.
                own_keys = [key_of(names[row], cells[row], columns) for row in rows]
                apart = map(labels.get, own_keys) if labels is not None else self.known.find(own_keys)
                said = [own if own and own.accepted else name for own, name in zip(apart, said, strict=True)]
            ruled, given = None, {}
            if self.rules:
                # The method need not rank what a rule has coded, unless the survey counts it.
                sampled, asked = survey.would_sample(digests).tolist(), []
                for at, (row, own) in enumerate(zip(rows, said, strict=True)):
                    if effects[row].code and not (own.accepted or sampled[at]):
                        given[keys[row]] = self.rules.given(effects[row])
                    else:
                        asked.append(at)
                rows, said, digests = [rows[at] for at in asked], [said[at] for at in asked], digests[asked]
                ruled = [effects[row] for row in rows]
            forecasts = self.forecast(
                [names[row] for row in rows],
                [cells[row] for row in rows] if columns else None,
                ruled,
                proofs=partial(
                    survey.proofs_for, digests, np.array([each is not UNLABELLED for each in said])
                ),
            )
            predictions = (
                map(self._ruled, forecasts, said, ruled) if ruled else map(self._predict, forecasts, said)
            )
            found = dict(zip(map(keys.__getitem__, rows), predictions, strict=True)) | given
            found[""] = Prediction(Status.EMPTY)
            yield from (found[key] for key in keys)

    def forecast(
        self,
        texts: list[str],
        cells: Sequence[Cells] | None = None,
        effects: Sequence[RuleEffect] | None = None,
        *,
        proofs: Proofs | Callable[[np.ndarray], Proofs],
    ) -> Iterator[Forecast]:
        """`cells` are each text's filled ones in `self.columns`. `proofs` may wait for confidences.

        Of the `effects` of rules, only the limits count here.
        """
        if not texts:
            return
        allowed = (
            self.rules.allowed(effects, self.method.context_.hierarchy) if self.rules and effects else None
        )
        if allowed:
            ranking = own = self.method.rank_allowed(texts, RANKED, allowed)
        else:
            ranking = own = self._ranked_once(texts) if cells else self.method.rank(texts, RANKED)
        by_name = own
        proofs = proofs(own.probabilities[:, 0]) if callable(proofs) else proofs
        bars = np.full(len(texts), self.threshold or np.inf)
        weighed = np.zeros(len(texts), int)
        if self.context and cells:
            own, bars, weighed = self.context.apply(self, texts, cells, own, bars)
            ranking = own
        by_context = own.positions[:, 0].copy()
        if self.counsel:
            own, bars = self.counsel.apply(self, texts, own, np.where(proofs.trusted, bars, np.inf))
            ranking = own
        corrected = np.zeros(len(texts), bool)
        if self.corrections and self.corrections.decisions:
            ranking, corrected = self.corrections.apply(texts, own)
        if allowed:  # Context, advice and decisions may have brought forbidden codes back.
            own, ranking = (Ranking(*allowed.strike(*each)) for each in (own, ranking))
        weighed[(weighed == SAME_RECORD) & (ranking.positions[:, 0] != by_context)] = CONTEXT_AND_LABELS
        trained, threshold = self.method.context_.hierarchy, self.threshold
        names = _names_today(trained, self.hierarchy)
        codes = names[ranking.positions]
        # Decisions on other texts can take `auto` away but never give it: only the model is calibrated.
        confidence = cut(np.minimum(own.probabilities[:, 0], ranking.probabilities[:, 0]))
        unmoved = (own.positions[:, 0] == ranking.positions[:, 0]) & (codes[:, 0] != "")
        sure = unmoved & (confidence >= bars) & proofs.trusted
        if len(alone := np.flatnonzero(sure & proofs.unclear)):
            asked = [texts[row] for row in alone], codes[alone, 0].tolist(), confidence[alone]
            sure[alone] = are_familiar(self.method, *asked, self.precision)
        sure |= unmoved & (confidence >= proofs.granted)
        ancestors, masses = sure_ancestors(trained, ranking, threshold or self.precision)
        coarse = np.zeros(len(texts), bool)
        if self.coarseness:
            free = np.array([not effect.rules for effect in effects]) if effects else True
            # The proof is of new names. One that the examples have is settled by its labels and context.
            doubtful = ~sure & free & (weighed < CONTEXT_AND_LABELS)
            ranking, coarse = self._coarsened(texts, by_name, ranking, proofs, doubtful)
            codes, sure = names[ranking.positions], sure | coarse
        best = np.argsort(codes == "", axis=1, kind="stable")[:, :OFFERED]
        codes, chances = (np.take_along_axis(part, best, 1) for part in (codes, ranking.probabilities))
        columns = (
            codes,
            chances,
            (codes != "").sum(axis=1),
            names[ancestors],
            masses,
            sure,
            corrected,
            weighed,
            coarse,
        )
        for row, odds, count, group, mass, *flags in zip(*(c.tolist() for c in columns), strict=True):
            yield Forecast(tuple(row[:count]), tuple(odds[:count]), (group, mass) if group else None, *flags)

    def explain(self, text: AnyRecord, code: str | None = None) -> Explanation:
        """Why the text has its predicted code, or what speaks for another one."""
        code = code or self.classify([text])[0].code
        text, cells = record_of(text)
        if not code or not fold(text):
            return Explanation(code)
        if code not in self.hierarchy:
            raise InputError(gettext_noop("The code %(code)s is not in the rubricator."), code=code)
        if code not in self.method.context_.hierarchy:
            return Explanation(code)
        return replace(self.method.explain(text, code), context=self.weigh_context(Record(text, cells), code))

    def weigh_context(self, record: Record, code: str) -> list[WeightedCell]:
        cells = cells_in(record.context, self.columns)
        if not (self.context and cells and code in self.method.context_.hierarchy):
            return []
        return self.context.weigh(record.text, cells, code, self.method.rank([record.text], RANKED))

    def save(self, target: artifact.File) -> None:
        from classifier.model_file import save

        save(self, target)

    def _coarsened(
        self, texts: list[str], by_name: Ranking, ranking: Ranking, proofs: Proofs, doubtful: np.ndarray
    ) -> tuple[Ranking, np.ndarray]:
        """Only the method's own ranking is proven. What has moved it since must leave the answer as it is."""
        trained, coarse = self.method.context_.hierarchy, np.zeros(len(texts), bool)
        if (gain := self.coarse_gain(self.coarseness)) is None:
            return ranking, coarse
        groups, bar = (
            groups_of(trained, self.hierarchy, self.coarseness),
            max(gain.threshold, self.least_threshold),
        )
        answers, chances = groups.answers(ranking, bar)
        coarse = doubtful & proofs.trusted & (answers >= 0) & (answers == groups.answers(by_name, bar)[0])
        if len(alone := np.flatnonzero(coarse & proofs.unclear)):
            best = [trained.codes[at] for at in ranking.positions[alone, 0]]
            asked = [texts[row] for row in alone], best, chances[alone]
            coarse[alone] = are_familiar(self.method, *asked, self.precision)
        return led_by(ranking, coarse, answers[coarse], chances[coarse]), coarse

    def _ranked_once(self, texts: list[str]) -> Ranking:
        """Many records share a name."""
        place: dict[str, int] = {}
        rows = [place.setdefault(text, len(place)) for text in texts]
        return Ranking(*(part[rows] for part in self.method.rank(list(place), RANKED)))

    def _ruled(self, forecast: Forecast, labels: TextLabels, effect: RuleEffect) -> Prediction:
        if labels.accepted or not (effect.rules and self.rules):
            return self._predict(forecast, labels)
        if effect.code:
            return self.rules.given(effect)
        return Prediction(*self._predict(forecast, labels, effect)[:4], self.rules.named(effect))

    def _predict(self, forecast: Forecast, labels: TextLabels, effect: RuleEffect = NO_EFFECT) -> Prediction:
        if forecast.weighed:
            labels = in_context(labels, forecast.weighed, next(iter(forecast.codes), None), forecast.sure)
        if labels is UNLABELLED and not effect.review:  # Most texts; there is nothing to resolve.
            return Prediction(status_of(forecast.sure, forecast.partial), *forecast[:3])
        ranked, current = (
            list(zip(forecast.codes, forecast.probabilities, strict=True)),
            self.hierarchy.current_codes,
        )
        status, code, confidence, _ = resolve(
            labels, ranked, forecast.sure, current, effect, forecast.partial
        )
        labels = effect.narrowed(labels)
        if code is None:
            return Prediction(status)
        chances = dict(offered(ranked, labels.successors, current))
        if labels.votes:
            rivals = shares_of(labels) if status == Status.REVIEW else {}
            chances = dict.fromkeys([code, *rivals, *chances], 0.0) | rivals | {code: confidence}
            chances.pop(None, None)
        codes, probabilities = zip(*list(chances.items())[:OFFERED], strict=True)
        return Prediction(status, codes, probabilities, None if labels.votes else forecast.ancestor)


def cut(probabilities: Any) -> Any:
    """To four digits, not rounded, so that a stored confidence never passes a threshold that it missed."""
    return np.floor(np.asarray(probabilities, float) * 1e4) / 1e4


@lru_cache(maxsize=8)
def _names_today(trained: Hierarchy, today: Hierarchy) -> np.ndarray:
    """Codes by the method's positions; empty for -1, and for one removed or retired since the training."""
    return np.array([*(code if code in today.current_codes else "" for code in trained.codes), ""], object)


def sure_ancestors(hierarchy: Hierarchy, ranking: Ranking, sure: float) -> tuple[np.ndarray, np.ndarray]:
    """For each text in doubt, the deepest sure group on its best code's path (or -1), and its probability."""
    paths = hierarchy.paths[ranking.positions]
    best = paths[:, 0]
    mass = np.einsum("tk,tkd->td", ranking.probabilities, paths == best[:, None])
    doubtful = ranking.probabilities[:, :1].astype(float) < sure
    fitting = doubtful & (mass >= sure) & (best >= 0) & hierarchy.current[best]
    rows, depth = np.arange(len(best)), best.shape[1] - 1 - fitting[:, ::-1].argmax(axis=1)
    return np.where(fitting[rows, depth], best[rows, depth], -1), np.minimum(mass[rows, depth], 1)
