"""One method on one split at a time, so that a long comparison can stop and go on."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from functools import cached_property
from time import perf_counter
from typing import Any, NotRequired, TypedDict

import numpy as np

from classifier.dictionary import Dictionary
from classifier.evaluation.protocol import Protocol, Splitter
from classifier.examples import Example, TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, gettext_noop
from classifier.methods import create
from classifier.methods.base import Context, Method, Progress, ignore_progress
from classifier.methods.scoring import ScoringMethod
from classifier.text import get_language, guess_language


class SplitOutcome(TypedDict):
    """Plain JSON. It has either `error` or all the other optional keys."""

    method: str
    split: int
    fingerprint: str
    error: NotRequired[dict[str, Any]]
    predicted: NotRequired[list[int]]
    """For each tested text, the position of its best code, or -1."""
    confidence: NotRequired[list[float]]
    top5: NotRequired[list[float]]
    train_seconds: NotRequired[float]
    test_seconds: NotRequired[float]


class Experiment:
    """Examples divided by a protocol. The same arguments always give the same splits."""

    def __init__(
        self,
        examples: Iterable[Example],
        hierarchy: Hierarchy | None = None,
        protocol: Protocol | None = None,
        *,
        language: str | None = None,
        dictionaries: Sequence[Dictionary] = (),
    ) -> None:
        self.protocol = protocol = protocol or Protocol()
        examples = [example if protocol.by_group else example._replace(group="") for example in examples]
        if protocol.by_group and not any(example.group for example in examples):
            raise InputError(gettext_noop("No example has a group. Choose a column that is filled in."))
        hierarchy = hierarchy or Hierarchy.flat(example.code for example in examples)
        if protocol.level:
            examples, hierarchy = _at_level(examples, hierarchy, protocol.level)
        self.hierarchy = hierarchy
        self.data = TrainingSet.of(examples, hierarchy)
        self.context = Context(
            hierarchy, get_language(language or guess_language(self.data.texts)).code, dictionaries
        )
        if len(np.unique(self.data.shares.indices)) < 2:
            raise InputError(gettext_noop("An experiment needs coded examples of at least two codes."))
        # With as many folds as texts, every unit that must stay together gets a number of its own.
        units = self.data.folds(len(self.data))
        self.splitter = Splitter(units, self.data.commonest(), protocol)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with the examples, the codes or the protocol, which makes earlier outcomes useless."""
        data = self.data
        digest = hashlib.sha256(repr((self.protocol, self.hierarchy.codes, data.texts, data.groups)).encode())
        for array in (data.shares.indptr, data.shares.indices, data.shares.data):
            digest.update(array.astype(np.float64).tobytes())
        return digest.hexdigest()[:16]

    def steps(self, methods: Iterable[str]) -> list[tuple[str, int]]:
        """Every (method, split) to run. All methods take the first split first, so a refusal comes early."""
        methods = list(dict.fromkeys(methods))
        for method in methods:
            create(method)
        return [(method, split) for split in range(self.protocol.splits) for method in methods]

    def rows(self, split: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows of `data` to train on, and to test on."""
        tested = self.splitter.tested(split)
        return np.flatnonzero(~tested), np.flatnonzero(tested)

    def run(
        self,
        method: str,
        split: int,
        progress: Progress = ignore_progress,
        make: Callable[[str], Method] = create,
    ) -> SplitOutcome:
        """A method that refuses the data gives an outcome with `error`, so that the others can go on.

        `make` turns the name into an untrained method; pass your own for one that is not in the registry.
        """
        outcome = SplitOutcome(method=method, split=split, fingerprint=self.fingerprint)
        trained, tested = self.rows(split)
        try:
            estimator = make(method)
            fit = estimator.fit_ranks if isinstance(estimator, ScoringMethod) else estimator.fit_set
            started = perf_counter()
            fit(self.data.subset(trained), self.context, progress)
            fitted = perf_counter()
            ranking = estimator.rank([self.data.texts[row] for row in tested], 5)
        except InputError as error:
            outcome["error"] = asdict(error.message)
            return outcome
        outcome["train_seconds"], outcome["test_seconds"] = fitted - started, perf_counter() - fitted
        outcome["predicted"] = ranking.positions[:, 0].tolist()
        outcome["confidence"] = ranking.probabilities[:, 0].astype(float).round(3).tolist()
        outcome["top5"] = self.credit(tested, ranking.positions).round(6).tolist()
        return outcome

    def credit(self, rows: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """How right each row's codes (one column or several) are together, from 0 to 1."""
        votes = np.minimum(self.data.shares_of(rows, positions).sum(axis=1, dtype=float), 1)
        return (votes > 0).astype(float) if self.protocol.scoring == "soft" else votes


def _at_level(examples: list[Example], hierarchy: Hierarchy, level: int) -> tuple[list[Example], Hierarchy]:
    depth = hierarchy.paths.shape[1]
    if level > depth:
        raise InputError(
            gettext_noop("There is no level %(level)s: the rubricator's deepest is %(depth)s."),
            level=level,
            depth=depth,
        )
    above = {code: hierarchy.lineage(code)[:level][-1].code for code in hierarchy.codes}
    lifted = [example._replace(code=above.get(example.code, example.code)) for example in examples]
    return lifted, Hierarchy(node for node in hierarchy if above[node.code] == node.code)
