"""From a precision target to a confidence threshold, on the evidence of held-out predictions."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from classifier.examples import TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.methods.base import HeldOut

ONE_SIDED_95 = 1.645
DISPUTING_CONFIDENCE, DISPUTED_PROBABILITY = 0.9, 0.05
DOUBTED_PROBABILITY = 0.1
LETTERS = re.compile(r"[^\W\d]+")


def wilson(share: Any, count: Any, z: float = 1.96) -> tuple[Any, Any]:
    """Wilson's interval for a share of so many trials; for numbers or arrays."""
    centre, half = (
        share + z * z / (2 * count),
        z * np.sqrt(share * (1 - share) / count + (z / (2 * count)) ** 2),
    )
    scale = 1 + z * z / count
    return np.maximum((centre - half) / scale, 0.0), np.minimum((centre + half) / scale, 1.0)


def least_confidence(precision: float) -> float:
    """No text is `auto` below this, however easy the others are.

    Easy texts could carry doubtful ones past the target on average, until a file came with few easy ones.
    """
    return max(1 - 5 * (1 - precision), min(precision, 0.5))


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between confidence and accuracy over ten bins of equal width."""
    bins = np.clip((confidence * 10).astype(int), 0, 9)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(right))


def independence(texts: list[str], codes: list[str]) -> np.ndarray:
    """The n texts that begin with one word and get one code weigh as √n together.

    They are often one supplier's variants of one product. They predict each other perfectly, which says
    little about the next supplier's names.
    """
    kinds = [
        (code, *LETTERS.findall(text[:100].lower())[:1]) for text, code in zip(texts, codes, strict=True)
    ]
    sizes = Counter(kinds)
    return np.array([sizes[kind] for kind in kinds]) ** -0.5


class CurvePoint(NamedTuple):
    threshold: float
    coverage: float
    precision: float
    lower_bound: float


@dataclass(frozen=True)
class HeldOutEvidence:
    """Predictions for labelled texts, each made by a model that had not seen the text."""

    texts: list[str]
    given: list[str]
    """Each text's commonest label."""
    predicted: list[str]
    confidence: np.ndarray
    right: np.ndarray
    """Whether the predicted code is any of the text's labels."""
    right_in_five: np.ndarray
    given_probability: np.ndarray
    """How likely the model found the text's labels."""
    independence: np.ndarray
    """1 for a text of its own kind, less for one of a run of variants."""
    positions: np.ndarray = field(default_factory=lambda: np.zeros((0, 5), np.int32))
    chances: np.ndarray = field(default_factory=lambda: np.zeros((0, 5), np.float32))
    """Each text's five best codes and their probabilities. A model file of format 1 has none."""

    @classmethod
    def of(cls, held_out: HeldOut, data: TrainingSet, hierarchy: Hierarchy) -> Self:
        rows = np.asarray(held_out.rows, dtype=np.int64)
        positions, probabilities = (part[:, :5] for part in held_out.ranking)
        if not len(rows):
            return cls(
                [], [], [], np.zeros(0), np.zeros(0, bool), np.zeros(0, bool), np.zeros(0), np.zeros(0)
            )
        hits = data.shares_of(rows, positions) > 0
        codes = [*hierarchy.codes, ""]
        texts, predicted = [data.texts[row] for row in rows], [codes[at] for at in positions[:, 0]]
        return cls(
            texts=texts,
            given=[codes[position] for position in data.commonest()[rows]],
            predicted=predicted,
            confidence=probabilities[:, 0].astype(float),
            right=hits[:, 0],
            right_in_five=hits.sum(axis=1) > 0,
            given_probability=(probabilities * hits).sum(axis=1).astype(float),
            independence=independence(texts, predicted),
            positions=positions[:, :5],
            chances=probabilities[:, :5].astype(np.float32),
        )

    def __len__(self) -> int:
        return len(self.texts)

    def threshold_for(self, precision: float) -> float | None:
        """The lowest threshold whose precision is surely on target; None when the evidence shows none."""
        thresholds, _, _, bounds = self._cuts.T
        passing = thresholds[bounds >= precision]
        if not len(passing) or passing[0] < least_confidence(precision):
            return None
        return max(float(passing[-1]), least_confidence(precision))

    def curve(self, points: int = 50) -> list[CurvePoint]:
        """Precision against coverage, from the surest texts down to all of them."""
        cuts = self._cuts
        if not len(cuts):
            return []
        chosen = np.unique(np.searchsorted(cuts[:, 1], np.linspace(0, 1, points + 1)[1:]))
        return [CurvePoint(*cut) for cut in cuts[chosen].tolist()]

    def figures(self, precision: float = 0.95) -> dict[str, float | None]:
        """`texts`, `top1`, `top5`, `ece`, and the share and precision of `auto` at a target."""
        if not len(self):
            return {"texts": 0} | dict.fromkeys(("top1", "top5", "ece", "auto", "auto_right"))
        threshold = self.threshold_for(precision)
        auto = self.confidence >= (np.inf if threshold is None else threshold)
        return {
            "texts": len(self),
            "top1": float(self.right.mean()),
            "top5": float(self.right_in_five.mean()),
            "ece": calibration_error(self.confidence, self.right),
            "auto": float(auto.mean()),
            "auto_right": float(self.right[auto].mean()) if auto.any() else None,
        }

    def confusions(self, most: int = 10) -> list[tuple[str, str, int]]:
        """The commonest errors, as the label, the prediction and how many texts."""
        pairs = zip(self.given, self.predicted, self.right.tolist(), strict=True)
        errors = Counter((given, predicted) for given, predicted, right in pairs if predicted and not right)
        return [(given, predicted, count) for (given, predicted), count in errors.most_common(most)]

    def disputes(self) -> dict[str, tuple[str, float]]:
        """For texts whose label the model all but rules out: the code that it is sure of, and how sure."""
        strong = (self.confidence >= DISPUTING_CONFIDENCE) & (self.given_probability < DISPUTED_PROBABILITY)
        rows = np.flatnonzero(strong).tolist()
        return {self.texts[row]: (self.predicted[row], float(self.confidence[row])) for row in rows}

    def doubts(self) -> dict[str, tuple[str, float]]:
        """For texts whose label the model finds unlikely: the code it prefers, and the label's chance."""
        rows = np.flatnonzero(~self.right & (self.given_probability < DOUBTED_PROBABILITY)).tolist()
        return {self.texts[row]: (self.predicted[row], float(self.given_probability[row])) for row in rows}

    @cached_property
    def _cuts(self) -> np.ndarray:
        """A row of `CurvePoint`'s values for each distinct confidence, falling."""
        order = np.argsort(-self.confidence, kind="stable")
        falling, right, weights = self.confidence[order], self.right[order], self.independence[order]
        ends = np.flatnonzero(np.diff(falling, append=-1.0))
        taken = ends + 1.0
        precision = np.cumsum(right)[ends] / taken
        cautious = np.minimum(precision, np.cumsum(right * weights)[ends] / np.cumsum(weights)[ends])
        return np.c_[
            falling[ends], taken / max(len(self), 1), precision, wilson(cautious, taken, ONE_SIDED_95)[0]
        ]
