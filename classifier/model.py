"""A trained method with all that turns its rankings into decisions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from classifier import artifact, methods
from classifier.calibration import Evidence
from classifier.dictionary import Dictionary
from classifier.examples import Example, TrainingSet
from classifier.explanation import Explanation
from classifier.hierarchy import Hierarchy, Node
from classifier.known import KnownTexts
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import Context, Method, Progress, Ranking, ignore_progress
from classifier.prediction import Prediction, Status
from classifier.text import get_language, guess_language
from classifier.text.identity import fold

BATCH = 8192
OFFERED = 5
RANKED = 12
"""More codes than are offered, since an ancestor's probability is the sum over those below it."""


@dataclass(eq=False)
class Model:
    method_name: str
    method: Method
    evidence: Evidence
    known: KnownTexts
    precision: float
    """The share of `auto` texts that must be right. It can be changed without training again."""
    report: dict[str, Any]

    @property
    def hierarchy(self) -> Hierarchy:
        return self.method.context_.hierarchy

    @property
    def language(self) -> str:
        return self.method.context_.language

    @property
    def threshold(self) -> float | None:
        """The confidence from which a text is `auto`; None when nothing is."""
        if self.precision not in self._thresholds:
            self._thresholds[self.precision] = self.evidence.threshold_for(self.precision)
        return self._thresholds[self.precision]

    @cached_property
    def _thresholds(self) -> dict[float, float | None]:
        return {}

    def classify(self, texts: Iterable[str]) -> list[Prediction]:
        return list(self.stream(texts))

    def stream(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """Classify any number of texts, holding one batch at a time."""
        if isinstance(texts, str):
            raise TypeError("Pass a list of texts, not one string")
        remaining = iter(texts)
        while batch := list(islice(remaining, BATCH)):
            folded = [fold(text) for text in batch]
            distinct = dict(zip(folded, batch, strict=True))
            distinct.pop("", None)
            found = dict(zip(distinct, self._predict(distinct), strict=True))
            found[""] = Prediction(Status.EMPTY)
            yield from (found[key] for key in folded)

    def explain(self, text: str, code: str | None = None) -> Explanation:
        """Why the text has its predicted code, or what speaks for another one."""
        code = code or self.classify([text])[0].code
        if not code or not fold(text):
            return Explanation(code)
        if code not in self.hierarchy:
            raise InputError(gettext_noop("The code %(code)s is not in the rubricator."), code=code)
        return self.method.explain(text, code)

    def save(self, target: artifact.File) -> None:
        nodes = {part.name: [getattr(node, part.name) for node in self.hierarchy] for part in fields(Node)}
        state = {
            "method": self.method_name,
            "options": self.method.get_params(),
            "language": self.language,
            "precision": self.precision,
            "report": self.report,
            "nodes": nodes,
            "evidence": vars(self.evidence),
            "known": vars(self.known),
            "learned": self.method.state(),
        }
        artifact.write(state, target)

    def _predict(self, text_by_folded: dict[str, str]) -> Iterator[Prediction]:
        if not text_by_folded:
            return
        ranking = self.method.rank(list(text_by_folded.values()), RANKED)
        known = self.known.find(list(text_by_folded)).tolist()
        threshold, names = self.threshold, self.hierarchy.codes
        ancestors, masses = sure_ancestors(self.hierarchy, ranking, threshold or self.precision)
        offered = (part[:, :OFFERED].tolist() for part in ranking)
        for positions, chances, label, ancestor, mass in zip(
            *offered, known, ancestors.tolist(), masses.tolist(), strict=True
        ):
            if label >= 0:
                codes = (names[label], *(names[at] for at in positions if at not in (label, -1)))[:OFFERED]
                yield Prediction(Status.KNOWN, codes, (1.0, *[0.0] * (len(codes) - 1)))
                continue
            codes = tuple([names[at] for at in positions if at >= 0])
            status = Status.AUTO if threshold and codes and chances[0] >= threshold else Status.REVIEW
            group = (names[ancestor], mass) if ancestor >= 0 else None
            yield Prediction(status, codes, tuple(chances[: len(codes)]), group)


def sure_ancestors(hierarchy: Hierarchy, ranking: Ranking, sure: float) -> tuple[np.ndarray, np.ndarray]:
    """For each text in doubt, the deepest sure group on its best code's path (or -1), and its probability."""
    paths = hierarchy.paths[ranking.positions]
    best = paths[:, 0]
    mass = np.einsum("tk,tkd->td", ranking.probabilities, paths == best[:, None])
    doubtful = ranking.probabilities[:, :1].astype(float) < sure
    fitting = doubtful & (mass >= sure) & (best >= 0) & hierarchy.current[best]
    rows, depth = np.arange(len(best)), best.shape[1] - 1 - fitting[:, ::-1].argmax(axis=1)
    return np.where(fitting[rows, depth], best[rows, depth], -1), np.minimum(mass[rows, depth], 1)


def train(
    examples: Iterable[Example | tuple[str, str]] = (),
    hierarchy: Hierarchy | None = None,
    *,
    method: str = "default",
    language: str | None = None,
    dictionaries: Sequence[Dictionary] = (),
    precision: float = 0.95,
    progress: Progress = ignore_progress,
) -> Model:
    """Learn from examples, from a rubricator's titles, or from both."""
    if not 0 < precision < 1:
        raise InputError(gettext_noop("The precision target must be between 0 and 1, such as 0.95."))
    estimator = methods.create(method)
    labelled = [example if isinstance(example, Example) else Example(*example) for example in examples]
    hierarchy = hierarchy or Hierarchy.flat(example.code for example in labelled)
    data = TrainingSet.of(labelled, hierarchy)
    titles = [node.title for node in hierarchy if node.title]
    if not data.texts and not titles:
        raise InputError(
            gettext_noop("There is nothing to learn from. Give coded examples, or a rubricator with titles.")
        )
    if not hierarchy.current.any():
        raise InputError(gettext_noop("Every code of the rubricator is retired, so none can be proposed."))
    # A few examples may all be foreign brand names, so the titles have their say until there are many.
    language = language or guess_language(data.texts if len(data) >= 200 else data.texts + titles)
    context = Context(hierarchy, get_language(language).code, dictionaries)
    progress(0.0)
    estimator.fit_set(data, context, progress)
    evidence = Evidence.of(estimator.held_out_, data, hierarchy)
    known = KnownTexts.of(data, hierarchy)
    progress(1.0)
    return Model(methods.name_in(method), estimator, evidence, known, precision, estimator.report())


def load(source: artifact.File) -> Model:
    state = artifact.read(source)
    try:
        estimator = methods.class_of(state["method"])(**state["options"])
        hierarchy = Hierarchy(map(Node, *(state["nodes"][part.name] for part in fields(Node))))
        estimator.context_ = Context(hierarchy, state["language"])
        estimator.classes_ = np.array(hierarchy.codes)
        estimator.restore(state["learned"])
        evidence, known = Evidence(**state["evidence"]), KnownTexts(**state["known"])
        return Model(state["method"], estimator, evidence, known, state["precision"], state["report"])
    except (KeyError, TypeError) as error:
        raise artifact.damaged() from error
