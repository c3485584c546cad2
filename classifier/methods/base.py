"""What every method is: a scikit-learn estimator that ranks a rubricator's codes for texts."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from classifier.dictionary import Dictionary
from classifier.examples import Example, TrainingSet
from classifier.explanation import Explanation, Precedent
from classifier.hierarchy import Hierarchy
from classifier.methods.allowed import Allowed
from classifier.methods.options import options_in
from classifier.text import guess_language

if TYPE_CHECKING:
    from classifier.encoder import Encoder

Progress = Callable[[float], None]
"""Told the share of the work that is done. It may raise, which cancels the work."""

CELLS_AT_ONCE = 2_000_000

State = dict[str, Any]
"""What a method learned: nested dicts of JSON values, NumPy arrays and SciPy sparse arrays."""


def ignore_progress(share: float) -> None:
    pass


def part_of(progress: Progress, start: float, end: float) -> Progress:
    """Report a step's progress as its part of the whole."""
    return lambda share: progress(start + share * (end - start))


@dataclass(frozen=True)
class Context:
    """What a method knows beside the examples."""

    hierarchy: Hierarchy
    language: str
    dictionaries: Sequence[Dictionary] = ()
    encoder: "Encoder | None" = None


RANKED = 12
"""More codes than are offered, since an ancestor's probability is the sum over those below it."""


class Ranking(NamedTuple):
    """One row a text, best first. A row with fewer codes is padded with -1 and probability 0."""

    positions: np.ndarray
    probabilities: np.ndarray


class HeldOut(NamedTuple):
    """Rankings of training texts made without seeing them: the evidence behind `auto`."""

    rows: np.ndarray
    """Which texts of the training set."""
    ranking: Ranking


@dataclass(eq=False)
class Method(ABC):
    """Options are dataclass fields; learned attributes end in an underscore.

    It does not inherit `BaseEstimator`, so that classifying need not import scikit-learn.
    """

    @abstractmethod
    def learn(self, data: TrainingSet, progress: Progress) -> HeldOut:
        """Fit to the data within `self.context_`."""

    @abstractmethod
    def rank(self, texts: Sequence[str], count: int = 5) -> Ranking:
        """The likeliest current codes, with calibrated probabilities."""

    @abstractmethod
    def explain(self, text: str, code: str) -> Explanation: ...

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def restore(self, state: State) -> None:
        """Take back `state()`. The context has no dictionaries then: keep what is needed of them."""

    def rank_allowed(self, texts: Sequence[str], count: int, allowed: Allowed) -> Ranking:
        """The likeliest of the codes that rules allow, however many others come before them."""
        width = max(len(self.context_.hierarchy), count)
        step, parts = max(CELLS_AT_ONCE // width, 1), []
        for start in range(0, len(texts), step):
            span = slice(start, start + step)
            ranked = allowed.part(span).strike(*self.rank(texts[span], width))
            parts.append([part[:, :count].copy() for part in ranked])
        return Ranking(*map(np.vstack, zip(*parts, strict=True)))

    def precedents_of(self, texts: Sequence[str], codes: Sequence[str]) -> list[list[Precedent]]:
        """Those of each text's explanation, which a method may find more quickly together."""
        return [list(self.explain(text, code).precedents) for text, code in zip(texts, codes, strict=True)]

    def check_options(self) -> None:
        """Refuse a number out of its range. Extend it with the rules that tie options together."""
        for option in options_in(type(self)):
            option.check(getattr(self, option.name))

    def report(self) -> dict[str, Any]:
        """JSON about the training that a page can plot, such as fitness by generation."""
        return {}

    def fit(
        self,
        texts: Sequence[str],
        codes: Sequence[str],
        sample_weight: Sequence[float] | None = None,
        context: Context | None = None,
    ) -> Self:
        votes = [1.0] * len(texts) if sample_weight is None else sample_weight
        context = context or Context(Hierarchy.flat(codes), guess_language(texts))
        return self.fit_set(TrainingSet.of(map(Example, texts, codes, votes), context.hierarchy), context)

    def fit_set(self, data: TrainingSet, context: Context, progress: Progress = ignore_progress) -> Self:
        self.context_ = context
        self.classes_ = np.array(context.hierarchy.codes)
        # Texts beyond `held_out_` whose labels look doubtful, ranked in the same way. `learn` may set it.
        self.rechecked_: HeldOut | None = None
        self.held_out_ = self.learn(data, progress)
        return self

    def predict(self, texts: Sequence[str]) -> np.ndarray:
        best = self.rank(texts, 1).positions[:, 0]
        return np.where(best >= 0, self.classes_[best], "")

    def score(self, texts: Sequence[str], codes: Sequence[str]) -> float:
        return float(np.mean(self.predict(texts) == np.asarray(codes)))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {setting.name: getattr(self, setting.name) for setting in fields(self)}

    def set_params(self, **params: Any) -> Self:
        if unknown := params.keys() - self.get_params().keys():
            raise ValueError(f"{type(self).__name__} has no option {', '.join(sorted(unknown))}")
        vars(self).update(params)
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(two_d_array=False, string=True),
        )
