"""Whether a file's names look like the labelled ones, so that held-out labels can vouch for them.

The sign is the share of names that reach the threshold. A model that meets names from another source is sure
of far fewer, and is also wrong far more often about those.
"""

from collections.abc import Sequence
from threading import Lock
from typing import TYPE_CHECKING

import numpy as np

from classifier.calibration import ONE_SIDED_95, least_confidence, wilson
from classifier.known import digests_of
from classifier.messages import Message, gettext_noop
from classifier.proof.terms import Proof, Proofs, Resemblance
from classifier.status import UNLABELLED
from classifier.text.identity import fold

if TYPE_CHECKING:
    from classifier.model import Model

FEWEST, SAMPLE = 30, 2000
LEAST_RATIO = 0.7
"""Of the file's share to the held-out one. Foreign names are seldom sure, so a third of them does no harm."""


def resemblance_of(reached: int, names: int, expected: float) -> Resemblance:
    if names < FEWEST:
        return Resemblance.UNCLEAR
    low, high = wilson(reached / names, names, ONE_SIDED_95)
    if high < LEAST_RATIO * expected:
        return Resemblance.UNLIKE
    return Resemblance.ALIKE if low >= LEAST_RATIO * expected else Resemblance.UNCLEAR


def why_unlike(share: float, expected: float) -> Message:
    return Message(
        gettext_noop(
            "These names are unlike the labelled ones: Keta is confident of %(share)s%% of them, against "
            "%(expected)s%% of those. So the labels prove nothing here. Spot checks, or coded examples from "
            "the same source, would."
        ),
        {"share": round(100 * share), "expected": round(100 * expected)},
    )


def grounds_of(
    proof: Proof, held_out: float | None, share: float, expected: float, has_unattended: bool
) -> Message:
    """Why a file's names are `auto`, or why not and what would prove it."""
    threshold = proof.threshold(held_out)
    if threshold and threshold == proof.granted:
        template = gettext_noop(
            "Spot checks of this file prove the target from a confidence of %(percent)s%%."
        )
    elif proof.refuted:
        template = gettext_noop(
            "Spot checks found too many errors, so nothing is automatic until more checks prove a threshold."
        )
    elif held_out is None and has_unattended:
        template = gettext_noop(
            "Labels prove the target for the automatic rows, given the adviser's help, the context or a "
            "coarser answer."
        )
    elif held_out is None:
        template = gettext_noop("Nothing is automatic until labels or spot checks prove the target.")
    elif proof.resemblance == Resemblance.UNLIKE:
        return why_unlike(share, expected)
    elif proof.resemblance == Resemblance.UNCLEAR:
        template = gettext_noop(
            "Keta cannot tell whether these names are like the labelled ones, so only those with a close "
            "precedent are automatic."
        )
    else:
        template = gettext_noop(
            "The names are like the labelled ones, which prove the target from a confidence of %(percent)s%%."
        )
    return Message(template, {"percent": int(100 * (threshold or 0))})


class Survey:
    """The test of one file, which may come in batches, also from several threads.

    It keeps the names with the lowest digests: a random sample of bounded size, whatever their order.
    """

    def __init__(self, model: "Model") -> None:
        self.model, evidence = model, model.evidence
        self.bar = evidence.threshold_for(model.precision) or least_confidence(model.precision)
        self.expected = float(np.mean(evidence.confidence >= self.bar)) if len(evidence) else 0.0
        self._digests, self._reached = digests_of([]), np.zeros(0, bool)
        self._acted_on: set[Resemblance] = set()
        self._counting = Lock()

    @property
    def names(self) -> int:
        return len(self._digests)

    @property
    def share(self) -> float:
        return float(self._reached.mean()) if self.names else 0.0

    @property
    def resemblance(self) -> Resemblance:
        return resemblance_of(int(self._reached.sum()), self.names, self.expected)

    @property
    def reason(self) -> Message | None:
        """Why the threshold does not hold for these names, and what would prove one."""
        if not (self.model.threshold or self.model.coarseness) or self.resemblance != Resemblance.UNLIKE:
            return None
        return why_unlike(self.share, self.expected)

    @property
    def changed_its_mind(self) -> bool:
        """Whether early batches got another resemblance than the whole. A second pass then mends them."""
        return len(self._acted_on) > 1

    def would_sample(self, digests: np.ndarray) -> np.ndarray:
        sample = self._digests
        return digests <= sample[-1] if len(sample) == SAMPLE else np.ones(len(digests), bool)

    def proofs_for(self, digests: np.ndarray, labelled: np.ndarray, confidence: np.ndarray) -> Proofs:
        """Count a batch in, and judge it by all that has come so far."""
        files = self.model.files
        positions = files.find(digests)
        with self._counting:
            if (new := (positions < 0) & ~labelled).any():
                self._add(digests[new], confidence[new])
                self._acted_on.add(self.resemblance)
            return Proofs([*files.proofs, Proof(self.resemblance)], positions)

    def read(self, names: Sequence[str]) -> None:
        """Test a file without coding it. It may hold names that people have decided since it came.

        Those must still count, or answering the doubtful ones would make any file pass. The model knows
        its examples by heart, so their confidence is the held-out one, or none.
        """
        digests = digests_of(map(fold, names))
        rows = np.argsort(digests)[:SAMPLE]
        sample, model = [names[row] for row in rows], self.model
        confidence = model.method.rank(sample, 1).probabilities[:, 0]
        taught = [row for row, own in enumerate(model.known.at(digests[rows])) if own is not UNLABELLED]
        if taught:
            held_out = dict(zip(map(fold, model.evidence.texts), model.evidence.confidence, strict=True))
            confidence[taught] = [held_out.get(fold(sample[row]), 0) for row in taught]
        self._add(digests[rows], confidence)

    def _add(self, digests: np.ndarray, confidence: np.ndarray) -> None:
        distinct, first = np.unique(np.concatenate([self._digests, digests]), return_index=True)
        self._digests = distinct[:SAMPLE]
        self._reached = np.concatenate([self._reached, confidence >= self.bar])[first[:SAMPLE]]
