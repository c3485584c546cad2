"""Each publication's table, as rows by columns of figures."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from benchmarks.document_sets import cross_validated
from classifier.evaluation import Experiment
from classifier.examples import TrainingSet
from classifier.methods import create
from classifier.methods.base import Progress
from classifier.methods.lexicon import Lexicon
from classifier.methods.lexicon.candidates import SIDES
from classifier.methods.lexicon.mentions import lemmatised
from classifier.methods.stylometry import Stylometry
from classifier.methods.stylometry.learners import LEARNERS
from classifier.methods.stylometry.measures import Measures, measure
from classifier.methods.stylometry.vectors import KINDS, Features
from classifier.methods.svm import Svm
from classifier.methods.terms import Counts
from classifier.text import get_language

Table = dict[str, dict[str, dict[str, Any]]]

WEIGHTINGS = {
    "genetic": "lexicon",
    "genetic, last best": "lexicon:averaged=no",
    "idf": "lexicon:weighting=idf",
    "ones": "lexicon:weighting=ones",
    "rf": "lexicon:weighting=rf",
}
KERNELS = ("wavelet", "rbf", "polynomial", "linear")
FEATURE_COUNTS = (50, 250, 1000, 4000)
PAPERS_COST = 10


class SvmOnLemmas(Svm):
    def counted(self, texts: Sequence[str]) -> list[Counts]:
        return [
            Counts.of(filter(None, text) for text in lemmatised(texts, get_language(self.context_.language)))
        ]


class SvmOnLexicon(SvmOnLemmas):
    def fit_scores(self, data: TrainingSet, progress: Progress) -> None:
        picked = Lexicon(weighting="ones").fit_ranks(data, self.context_).terms_
        self.words_ = {
            term for term, role in zip(picked.terms, picked.polarities, strict=True) if role in SIDES
        }
        super().fit_scores(data, progress)

    def counted(self, texts: Sequence[str]) -> list[Counts]:
        return [counts.expanded(lambda word: self.words_ & {word}) for counts in super().counted(texts)]


def lexicon_table(experiment: Experiment) -> Table:
    rows = {name: cross_validated(experiment, method) for name, method in WEIGHTINGS.items()}
    rows["svm, lexicon's words"] = cross_validated(
        experiment, "svm", lambda _: SvmOnLexicon(cost=PAPERS_COST)
    )
    rows["svm, all words"] = cross_validated(experiment, "svm", lambda _: SvmOnLemmas(cost=PAPERS_COST))
    return {name: {"macro-F1": cell} for name, cell in rows.items()}


def kelm_table(experiment: Experiment) -> Table:
    methods = {kernel: f"kelm:kernel={kernel}," for kernel in KERNELS} | {"svm": "svm:", "bayes": "bayes:"}
    return {
        name: {
            str(count): cross_validated(experiment, f"{method}features={count}") for count in FEATURE_COUNTS
        }
        for name, method in methods.items()
    }


def stylometry_table(experiment: Experiment) -> Table:
    """The texts are measured once; features are found and selected once in each training part."""
    row_of = {text: row for row, text in enumerate(experiment.data.texts)}
    measures = measure(experiment.data.texts, get_language(experiment.context.language), KINDS["Vgbtg"])

    described: dict[tuple[str, ...], tuple[Any, Any]] = {}

    class Premeasured(Stylometry):
        def described(self, data: TrainingSet) -> tuple[Features, np.ndarray, np.ndarray]:
            part, row = tuple(data.texts), (self.vector, self.cfs)
            if part not in described or described[part][0] != row:
                described[part] = row, super().described(data)
            return described[part][1]

        def measured(self, texts: Sequence[str]) -> Measures:
            rows = np.array([row_of[text] for text in texts])
            return {kind: measures[kind].rows(rows) for kind in KINDS[self.vector]}

    cell = partial(
        cross_validated, experiment, make=lambda method: Premeasured(**create(method).get_params())
    )
    return {
        vector + " + CFS" * cfs: {
            learner: cell(f"stylometry:vector={vector},cfs={cfs},learner={learner}") for learner in LEARNERS
        }
        for cfs in (False, True)
        for vector in KINDS
    }
