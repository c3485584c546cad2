"""The default method: a sparse linear shortlist, then a small reranker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from classifier.compiled import even_spans, in_threads
from classifier.examples import TrainingSet
from classifier.explanation import Explanation, Precedent
from classifier.methods.allowed import Allowed
from classifier.methods.base import (
    RANKED,
    HeldOut,
    Method,
    Progress,
    Ranking,
    State,
    ignore_progress,
    part_of,
)
from classifier.methods.default.confidence import Scaling
from classifier.methods.default.documents import Documents, are_documents
from classifier.methods.default.habits import Habits, label_weights
from classifier.methods.default.held_out import folds_to_check, nonsense_like
from classifier.methods.default.index import Index
from classifier.methods.default.indexer import Indexer
from classifier.methods.default.meaning import Meaning, measured_gain
from classifier.methods.default.network import Network
from classifier.methods.default.reader import FeatureReader
from classifier.methods.default.reasons import PRECEDENTS, explain, precedents
from classifier.methods.default.reranker import adapted, first_format_signals, prior_network
from classifier.methods.default.signals import BLOCK, Candidates, all_candidates_for, candidates_for, joined
from classifier.methods.default.sources import Batch, learned_sources, restored_sources
from classifier.methods.default.storage import flattened, rebuilt
from classifier.suspects import suspects

CHARACTERS_AT_ONCE, LARGEST_BLOCK = 1_000_000, 2500
UNKNOWN_THING_TRUST = 0.5


class Learned(NamedTuple):
    first_stage: Index
    network: Network
    signals: list[str]
    """The names of the network's inputs."""
    documents: Documents | None
    scaling: Scaling
    examples: list[str]
    habits: Habits | None = None


@dataclass(eq=False)
class Default(Method):
    def learn(self, data: TrainingSet, progress: Progress) -> HeldOut:
        self.reader_, indexer = Indexer.prepare(data, self.context_)
        batch = Batch(data.texts, indexer.encoded.part(slice(0, len(data))))
        self.sources_ = learned_sources(data, self.context_, batch)
        self.meaning_: Meaning | None = None
        self.report_: dict[str, Any] = {}
        if encoder := self.context_.encoder:
            self.meaning_ = Meaning.of(encoder, data, self.context_, indexer, part_of(progress, 0, 0.25))
            self.report_["encoder"] = {"name": encoder.files.name, "used": True}
        folds = folds_to_check(data)
        if not folds:
            self.learned_ = Learned(indexer.index(), *prior_network(), None, Scaling(), data.texts)
            return HeldOut(np.zeros(0, int), self.rank([]))
        rows = np.concatenate(folds)
        candidates = joined(self._held_out_candidates(batch, indexer, folds, progress))
        shares = np.zeros(candidates.codes.shape, np.float32)
        codes = candidates.codes[: len(rows)]
        shares[: len(rows)] = data.shares_of(rows, codes)
        network, chances = adapted(candidates, shares)
        names = list(candidates.names)
        del candidates
        progress(0.75)
        documents, chances = None, chances[: len(rows)]
        if are_documents(data, indexer):
            documents, chances = Documents.learn(data, indexer, folds, codes, chances)
        if self.meaning_:
            revised = self.meaning_.adapt(data, indexer, folds, codes, chances)
            self.report_["encoder"] |= measured_gain(data, rows, (codes, chances), revised)
            if self.report_["encoder"]["used"]:
                codes, chances = revised
            else:
                self.meaning_ = None
        habits, chances = Habits.fitted(data, self.context_.hierarchy, folds, codes, chances)
        scaling = Scaling.fitted(chances, data.shares_of(rows, codes), label_weights(data, rows))
        self.learned_ = Learned(indexer.index(), network, names, documents, scaling, data.texts, habits)
        if len(doubted := suspects(data, indexer.postings.T.tocsr()[: len(data)], rows)):
            found = joined(self._held_out_candidates(batch, indexer, [doubted], ignore_progress))
            found = found.take(np.arange(len(doubted)))
            self.rechecked_ = HeldOut(doubted, scaling.ranking(found.codes, network.probabilities(found), 5))
        return HeldOut(rows, scaling.ranking(codes, chances, RANKED))

    def rank(self, texts: Sequence[str], count: int = 5) -> Ranking:
        return self.rank_allowed(texts, count, None)

    def rank_allowed(self, texts: Sequence[str], count: int, allowed: Allowed | None) -> Ranking:
        parts = [Ranking(np.zeros((0, count), np.int32), np.zeros((0, count)))]
        batch_of = np.cumsum([len(text) for text in texts]) // CHARACTERS_AT_ONCE
        starts = np.flatnonzero(np.diff(batch_of, prepend=-1)).tolist()
        for start, stop in zip(starts, [*starts[1:], len(texts)], strict=False):
            parts += self._rank_batch(texts[start:stop], count, allowed and allowed.part(slice(start, stop)))
        return Ranking(*map(np.vstack, zip(*parts, strict=True)))

    def explain(self, text: str, code: str) -> Explanation:
        learned = self.learned_
        found = explain(
            text, code, self.reader_, learned.first_stage, learned.examples, self.context_.hierarchy
        )
        return replace(found, precedents=self._with_closest(text, code, found.precedents))

    def precedents_of(self, texts: Sequence[str], codes: Sequence[str]) -> list[list[Precedent]]:
        learned, hierarchy = self.learned_, self.context_.hierarchy
        found = precedents(self.reader_.read(texts), codes, learned.first_stage, learned.examples, hierarchy)
        return list(map(self._with_closest, texts, codes, found))

    def report(self) -> dict[str, Any]:
        return dict(self.report_)

    def state(self) -> State:
        sources = {name: source.state() for name, source in self.sources_.items()}
        # Format 1 gave the reader this key.
        return {
            "encoder": self.reader_.state(),
            "sources": sources,
            "learned": flattened(self.learned_),
            "meaning": self.meaning_ and self.meaning_.state(),
        }

    def restore(self, state: State) -> None:
        self.reader_ = FeatureReader.restored(state["encoder"], self.context_.language)
        self.sources_ = restored_sources(state.get("sources", {}), self.context_)
        self.learned_ = rebuilt(
            Learned, {"signals": first_format_signals(), "habits": None} | state["learned"]
        )
        meaning, index = state.get("meaning"), self.learned_.first_stage
        self.meaning_ = Meaning.restored(meaning, index, self.context_.encoder) if meaning else None
        self.report_ = {}

    def _with_closest(self, text: str, code: str, found: list[Precedent]) -> list[Precedent]:
        """A code that shares no word with the text may still have an example of like meaning."""
        if not self.meaning_ or any(precedent.code == code for precedent in found):
            return found
        examples = self.learned_.examples
        closest = self.meaning_.closest_example(text, self.context_.hierarchy.position[code], len(examples))
        return (
            [*found[: PRECEDENTS - 1], Precedent(examples[closest[0]], code, closest[1])]
            if closest
            else found
        )

    def _held_out_candidates(
        self, batch: Batch, indexer: Indexer, folds: list[np.ndarray], progress: Progress
    ) -> Iterator[Candidates]:
        """Those of each fold's texts, and last those of some nonsense."""
        for done, rows in enumerate(folds):
            progress(0.25 + 0.45 * done / len(folds))
            index = indexer.index(held_out=rows)
            sources = [source.without(rows) for source in self.sources_.values()]
            yield from all_candidates_for(batch.take(rows), index, sources)
        nonsense = nonsense_like(batch.texts)
        yield candidates_for(Batch(nonsense, self.reader_.read(nonsense)), index, sources)

    def _rank_batch(self, texts: Sequence[str], count: int, allowed: Allowed | None) -> list[Ranking]:
        encoded, learned = self.reader_.read(texts), self.learned_

        def rank_block(span: slice) -> Ranking:
            block, limits = encoded.part(span), allowed and allowed.part(span)
            candidates = candidates_for(
                Batch(texts[span], block), learned.first_stage, self.sources_.values(), limits
            )
            chances = learned.network.matched(learned.signals, candidates).probabilities(candidates)
            if learned.documents:
                chances = learned.documents.revised(texts[span], block.flat, candidates.codes, chances)
            else:
                # What such a text shares with the examples is not the thing that it names.
                chances[block.unknown_things] *= UNKNOWN_THING_TRUST
            codes = candidates.codes
            if self.meaning_:
                codes, chances = self.meaning_.revised(texts[span], codes, chances)
            if learned.habits:
                chances = learned.habits.revised(codes, chances)
            if limits:
                codes, chances = limits.strike(codes, chances)
            return learned.scaling.ranking(codes, chances, count)

        return list(in_threads(rank_block, even_spans(len(texts), BLOCK, LARGEST_BLOCK)))
