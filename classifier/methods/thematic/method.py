"""The estimator: its options, training, scores and explanation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Literal, Self

import numpy as np
from scipy import sparse

from classifier.examples import TrainingSet
from classifier.explanation import Explanation, Precedent
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import Progress, State, part_of
from classifier.methods.options import option
from classifier.methods.scoring import ScoringMethod
from classifier.methods.thematic.collection import Collection, NearEntries
from classifier.methods.thematic.leaves import Leaves
from classifier.methods.thematic.parameters import tuned
from classifier.methods.thematic.picture import picture
from classifier.methods.thematic.savings import Settings
from classifier.methods.thematic.votes import votes

PAIRS_IN_BATCH = 1_000_000
PRECEDENTS = 3


@dataclass(eq=False)
class Thematic(ScoringMethod):
    decay: float = option(
        0.0,
        gettext_noop("Decay"),
        gettext_noop("τ: how much closeness survives each joint of a chain. 0 tunes it."),
        between=(0.01, 1),
    )
    threshold: float = option(
        0.0,
        gettext_noop("Closeness threshold"),
        gettext_noop("Words less close than this do not match. 0 tunes it."),
        between=(0.001, 0.49),
    )
    penalty: float = option(
        0.0,
        gettext_noop("Penalty for an unmatched word"),
        gettext_noop("The cost of a word that finds no match. 0 tunes it."),
        between=(0.01, 10),
    )
    core_weight: float = option(
        0.0,
        gettext_noop("Weight of the core"),
        gettext_noop("How many satellites a core word is worth. 0 tunes it."),
        between=(1, 100),
    )
    beam: int = option(
        24,
        gettext_noop("Search width"),
        gettext_noop("How many groups to keep at each level of the rubricator."),
        between=(1, 10_000),
    )
    search: Literal["pruned", "exhaustive"] = option(
        "pruned",
        gettext_noop("Search for examples"),
        gettext_noop("Exhaustive search compares a text with every example, slowly."),
        choice_titles={
            "pruned": gettext_noop("In the likeliest groups"),
            "exhaustive": gettext_noop("Exhaustive"),
        },
    )
    decision: Literal["vote", "nearest"] = option(
        "vote",
        gettext_noop("Decision rule"),
        gettext_noop("Decide by several neighbours and the group's description, or by the nearest alone."),
        choice_titles={
            "vote": gettext_noop("Vote of the neighbours"),
            "nearest": gettext_noop("Nearest example"),
        },
    )
    roots: bool = option(
        True, gettext_noop("Common roots"), gettext_noop("Count words with a common root as close.")
    )

    inner_folds: ClassVar[int] = 3
    needs_examples: ClassVar[bool] = False

    def check_options(self) -> None:
        super().check_options()
        if self.decay and self.threshold >= self.decay / 2:
            raise InputError(
                gettext_noop(
                    "The threshold must be below half of the decay (%(half)s), or no chain passes it."
                ),
                half=self.decay / 2,
            )

    def fit_scores(self, data: TrainingSet, progress: Progress) -> None:
        given = {name: value for name in Settings._fields if (value := getattr(self, name))}
        collect = partial(Collection.of, context=self.context_, with_roots=self.roots)
        self.settings_ = tuned(
            data, collect, given, self.beam, self.decision == "nearest", part_of(progress, 0, 0.6)
        )
        self.collection_ = collect(data)
        self.leaves_ = self.collection_.leaves(self.settings_)

    def for_inner_fold(self) -> Self:
        return type(self)(**self.get_params() | self.settings_._asdict())

    def scores(self, texts: Sequence[str]) -> sparse.csr_array:
        shares = self.collection_.shares
        batch = max(1, PAIRS_IN_BATCH // max(shares.nnz if self.search == "exhaustive" else 1, 1))
        found = (self._neighbours(texts[start : start + batch]) for start in range(0, len(texts), batch))
        return sparse.vstack(
            [votes(*both, shares, self.decision == "nearest") for both in found], format="csr"
        )

    def precedents(self, text: str, code: str) -> list[Precedent]:
        return list(self.explain(text, code).precedents)

    def explain(self, text: str, code: str) -> Explanation:
        """The code's nearest examples, and this text's tree beside that of the nearest example or title."""
        hierarchy, collection, examples = self.context_.hierarchy, self.collection_, self.precedents_.texts
        entries = np.flatnonzero(collection.shares.indices == hierarchy.position[code])
        _, likeness = self._neighbours([text], NearEntries(entries[None], np.zeros((1, len(entries)))))
        order = np.argsort(-likeness[0], kind="stable")[: PRECEDENTS + 1]
        nearest = list(
            zip(collection.texts_of(entries[order]).tolist(), likeness[0, order].tolist(), strict=True)
        )
        precedents = [
            Precedent(examples[row], code, min(like, 1.0))
            for row, like in nearest
            if row < len(examples) and like > 0
        ]
        explanation = Explanation(code, precedents[:PRECEDENTS], self.weighted_words(text, code))
        is_title = collection.texts_of(entries) >= len(examples)
        if is_title.any():
            explanation = replace(explanation, title_match=min(float(likeness[0, is_title][0]), 1.0))
        if nearest:
            row = nearest[0][0]
            example = examples[row] if row < len(examples) else hierarchy[code].title
            details = picture(text, example, collection.knowledge, self.settings_)
            explanation = replace(explanation, details=details | {"is_title": row >= len(examples)})
        return explanation

    def report(self) -> dict[str, Any]:
        return {"settings": self.settings_._asdict()}

    def state(self) -> State:
        return super().state() | {
            "settings": self.settings_._asdict(),
            "collection": self.collection_.state(),
            "leaves": self.leaves_._asdict(),
        }

    def restore(self, state: State) -> None:
        super().restore(state)
        self.settings_ = Settings(**state["settings"])
        self.collection_ = Collection.restored(state["collection"], self.context_.language)
        self.leaves_ = Leaves(**state["leaves"])

    def _neighbours(
        self, texts: Sequence[str], candidates: NearEntries | None = None
    ) -> tuple[NearEntries, np.ndarray]:
        collection, settings = self.collection_, self.settings_
        _, forest, new_links = collection.knowledge.read(texts)
        leaves = collection.knowledge.leaves(forest.terms, new_links, settings)
        if candidates is None and self.search == "exhaustive":
            candidates = collection.exhaustive(forest, leaves)
        elif candidates is None:
            candidates = collection.pruned(forest, leaves, self.beam)
        return candidates, collection.compare(forest, leaves, self.leaves_, candidates, settings)
