"""A method's answers on a split, set against the given codes."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.evaluation.experiment import Experiment, SplitOutcome

BLOCKS = 100
TINY = 1e-9


class Cells(NamedTuple):
    """An entry for each code of each tested text."""

    given: np.ndarray
    predicted: np.ndarray
    """A text that got no code has the position after the hierarchy's last."""
    share: np.ndarray
    top5: np.ndarray
    block: np.ndarray


@dataclass(frozen=True)
class SplitScore:
    outcome: SplitOutcome
    rows: np.ndarray
    predicted: np.ndarray
    credit: np.ndarray
    cells: Cells

    @classmethod
    def of(cls, experiment: Experiment, outcome: SplitOutcome) -> Self:
        _, rows = experiment.rows(outcome["split"])
        predicted = np.array(outcome["predicted"])
        credit = experiment.credit(rows, predicted[:, None])
        codes = experiment.data.shares[rows].tocoo()
        answer = predicted[codes.row] % (len(experiment.hierarchy) + 1)
        cells = Cells(
            # A wholly right answer counts under its own code; any other is shared among the text's codes.
            np.where(credit[codes.row] == 1, answer, codes.col),
            answer,
            codes.data.astype(float),
            np.array(outcome["top5"])[codes.row],
            experiment.splitter.units[rows[codes.row]] % BLOCKS,
        )
        return cls(outcome, rows, predicted, credit, cells)


class CodeFigures(NamedTuple):
    """A column for each code that was given or predicted. The first row is of all the texts, and each
    further one leaves a block of them out, for the jackknife."""

    positions: np.ndarray
    given: np.ndarray
    predicted: np.ndarray
    right: np.ndarray
    in_five: np.ndarray

    @classmethod
    def of(cls, experiment: Experiment, scores: list[SplitScore]) -> Self:
        cells = _joined(scores)
        positions = np.union1d(cells.given, cells.predicted)
        shape = min(BLOCKS, experiment.splitter.units.max() + 1), len(positions)
        answers = positions < len(experiment.hierarchy)

        def totals(codes: np.ndarray, weights: np.ndarray) -> np.ndarray:
            by_block = sparse.coo_array((weights, (cells.block, np.searchsorted(positions, codes))), shape)
            blocks = by_block.toarray()[:, answers]
            return np.vstack([blocks.sum(axis=0), blocks.sum(axis=0) - blocks])

        return cls(
            positions[answers],
            totals(cells.given, cells.share),
            totals(cells.predicted, cells.share),
            totals(cells.given, cells.share * (cells.given == cells.predicted)),
            totals(cells.given, cells.share * cells.top5),
        )

    def by_code(self) -> dict[str, np.ndarray]:
        return {
            "precision": self.right / np.maximum(self.predicted, TINY),
            "recall": self.right / np.maximum(self.given, TINY),
            "f1": 2 * self.right / np.maximum(self.given + self.predicted, TINY),
        }

    def overall(self) -> dict[str, np.ndarray]:
        texts = np.maximum(self.given.sum(axis=1), TINY)
        # A code that no text has is left out: one stray guess at it would count as a whole code's failure.
        codes = np.maximum((self.given > TINY).sum(axis=1), 1)
        return {
            "accuracy": self.right.sum(axis=1) / texts,
            **{f"macro_{name}": values.sum(axis=1) / codes for name, values in self.by_code().items()},
            "top5": self.in_five.sum(axis=1) / texts,
        }


def figures(experiment: Experiment, scores: list[SplitScore]) -> dict[str, np.ndarray]:
    """Each figure's value, followed by its values with each block of texts left out.

    Folds test every text once and make one measurement; random halves make one each, which are averaged.
    """
    measurements = [[score] for score in scores] if experiment.protocol.repeats else [scores]
    each = [CodeFigures.of(experiment, measurement).overall() for measurement in measurements]
    return {name: np.mean([found[name] for found in each], axis=0) for name in each[0]}


def confusion_of(experiment: Experiment, scores: list[SplitScore]) -> sparse.csr_array:
    """Given codes by predicted ones, in texts; the last column is for texts that got no code."""
    cells, size = _joined(scores), len(experiment.hierarchy) + 1
    return sparse.csr_array((cells.share, (cells.given, cells.predicted)), shape=(size, size))


def _joined(scores: list[SplitScore]) -> Cells:
    return Cells(*map(np.concatenate, zip(*(score.cells for score in scores), strict=True)))
