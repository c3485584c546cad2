"""The lexicon method: picks its words, weighs them, and shows them in a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

import numpy as np

from classifier.dictionary import Kind, Polarity
from classifier.examples import TrainingSet
from classifier.explanation import Explanation, WeightedWord
from classifier.messages import gettext_noop
from classifier.methods.base import Progress, State
from classifier.methods.lexicon.builtin import NEGATION_FOLLOWS
from classifier.methods.lexicon.candidates import (
    SIDES,
    WordCounts,
    builtin_operators,
    function_words,
    positive_side,
    two_classes,
)
from classifier.methods.lexicon.decision import DIRECTION, Fitness, Occurrences
from classifier.methods.lexicon.genetic import evolve
from classifier.methods.lexicon.mentions import Terms, lemmatised, located, term_of
from classifier.methods.lexicon.weightings import fixed_weights, gene_ranges
from classifier.methods.options import option
from classifier.methods.scoring import ScoringMethod
from classifier.text import get_language
from classifier.text.language import Language

FITNESS_FOLDS = 5
TIE_BREAK = 1e-9
"""The negative class's score: a margin of exactly 0 is not positive."""


@dataclass(eq=False)
class Lexicon(ScoringMethod):
    weighting: Literal["genetic", "rf", "idf", "ones"] = option(
        "genetic",
        gettext_noop("Word weights"),
        gettext_noop("How words get their weights: evolved, or by a formula."),
        choice_titles={
            "genetic": gettext_noop("Genetic algorithm"),
            "rf": gettext_noop("Relevance frequency (RF)"),
            "idf": gettext_noop("Rarity (IDF)"),
            "ones": gettext_noop("All equal"),
        },
    )
    generations: int = option(
        1000,
        gettext_noop("Generations"),
        gettext_noop("Generations of the genetic algorithm."),
        between=(1, 100_000),
    )
    population: int = option(
        100,
        gettext_noop("Population size"),
        gettext_noop("Sets of weights in each generation."),
        between=(4, 2000),
    )
    averaged: bool = option(
        True,
        gettext_noop("Average the weights"),
        gettext_noop("Average the fittest weights of all generations, instead of taking the last best."),
    )
    positive_words: int = option(
        280,
        gettext_noop("Number of positive words"),
        gettext_noop("Positive words to pick when no dictionary lists any."),
        between=(1, 10_000),
    )
    negative_words: int = option(
        200,
        gettext_noop("Number of negative words"),
        gettext_noop("Negative words to pick when no dictionary lists any."),
        between=(1, 10_000),
    )
    positive: str = option(
        "",
        gettext_noop("Positive class"),
        gettext_noop("The code of the positive class. Leave it empty to have it guessed."),
    )
    seed: int = option(
        0, gettext_noop("Seed"), gettext_noop("The same seed gives the same model."), between=(0, 2**32 - 1)
    )

    inner_folds: ClassVar[int] = 3

    def fit_scores(self, data: TrainingSet, progress: Progress) -> None:
        two_classes(data, self.context_.hierarchy)
        documents = lemmatised(data.texts, self._language)
        # A second class with no texts stands in when only one has been seen.
        shares = np.zeros((len(data), 2), np.float32)
        shares[:, : len(self.coded_)] = data.shares[:, self.coded_].toarray()
        counts = WordCounts.of(documents, shares, data.groups)
        listed = self._listed()
        self.positive_ = 0
        if len(self.coded_) == 2:
            codes, hierarchy = self.classes_[self.coded_].tolist(), self.context_.hierarchy
            self.positive_ = positive_side(counts, codes, hierarchy, self._language, listed, self.positive)
        order = [self.positive_, 1 - self.positive_]
        counts = replace(counts, texts=counts.texts[order], sources=counts.sources[order])
        self.by_expert_ = any(polarity in SIDES for polarity in listed.values())
        self.terms_ = self._completed(listed, counts)

        occurrences = Occurrences(self.terms_, map(self.terms_.hits, documents))
        random = np.random.default_rng(self.seed)
        fitness = Fitness(
            occurrences, shares[:, self.positive_], random.permutation(len(data)) % FITNESS_FOLDS
        )
        self.fitness_ = {}
        if self.weighting == "genetic":
            evolved = evolve(
                fitness, gene_ranges(self.terms_), self.population, self.generations, random, progress
            )
            # A weight that the examples leave free drifts at random; averaging takes that noise out.
            self.weights_ = evolved.average if self.averaged else evolved.champion
            self.fitness_ = {"best": evolved.best, "mean": evolved.mean}
        else:
            self.weights_ = fixed_weights(self.weighting, self.terms_, counts, len(data), fitness)

    def for_inner_fold(self) -> Self:
        return replace(self, positive=str(self.classes_[self.coded_[self.positive_]]))

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        occurrences = Occurrences(self.terms_, map(self.terms_.hits, lemmatised(texts, self._language)))
        margins = occurrences.margins(self.weights_[:, None])[:, 0]
        scores = np.full((len(texts), len(self.coded_)), TIE_BREAK)
        # The scale leaves the decision alone, and lets margins compare between lengths and between models.
        scale = np.sqrt((1 + occurrences.matrix.sum(axis=1)) * max(self.weights_[-1], 0.01))
        scores[:, self.positive_] = margins / scale
        return scores

    def explain(self, text: str, code: str) -> Explanation:
        lemmas = list(located(text, self._language))
        hits = self.terms_.hits([lemma.word for lemma in lemmas])
        each, weights = Occurrences(self.terms_, ([hit] for hit in hits)), self.weights_[:, None]
        sign = 1 if code == self.classes_[self.coded_[self.positive_]] else -1
        words = []
        for hit, margin in zip(hits, each.margins(weights)[:, 0].tolist(), strict=True):
            start, end = lemmas[hit.first].start, lemmas[hit.last].end
            words.append(WeightedWord(text[start:end], start, end, sign * margin))
        positive, negative = (float(side.sum()) for side in each.sums(weights))
        details = {
            "kind": "lexicon",
            "positive": positive,
            "negative": negative,
            "k": float(self.weights_[-1]),
        }
        known = code in self.classes_[self.coded_]
        return Explanation(code, self.precedents(text, code), words if known else [], details=details)

    def report(self) -> dict[str, Any]:
        codes = [*self.classes_[self.coded_].tolist(), ""]
        words = sorted(
            zip(self.terms_.terms, self.terms_.polarities, self.weights_[:-1].tolist(), strict=True),
            key=lambda word: (word[1] not in SIDES, -word[2]),
        )
        return ({"fitness": self.fitness_} if self.fitness_ else {}) | {
            "positive": codes[self.positive_],
            "negative": codes[1 - self.positive_],
            "k": float(self.weights_[-1]),
            "picked": "dictionary" if self.by_expert_ else "unattended",
            "words": [
                {"word": word, "polarity": str(role), "weight": round(value, 3)}
                for word, role, value in words
            ],
        }

    def state(self) -> State:
        return super().state() | {
            "terms": self.terms_.terms,
            "polarities": list(map(str, self.terms_.polarities)),
            "weights": self.weights_,
            "positive": self.positive_,
            "by_expert": self.by_expert_,
            "fitness": self.fitness_,
        }

    def restore(self, state: State) -> None:
        super().restore(state)
        self.terms_ = self._terms(dict(zip(state["terms"], map(Polarity, state["polarities"]), strict=True)))
        self.weights_, self.positive_ = state["weights"], state["positive"]
        self.by_expert_, self.fitness_ = state["by_expert"], state["fitness"]

    @property
    def _language(self) -> Language:
        return get_language(self.context_.language)

    def _listed(self) -> dict[str, Polarity]:
        """What the project's sentiment dictionaries say."""
        return {
            term: entry.polarity
            for dictionary in self.context_.dictionaries
            for entry in dictionary.entries
            if entry.kind == Kind.SENTIMENT
            and entry.polarity
            and (term := term_of(entry.word, self._language))
        }

    def _completed(self, listed: dict[str, Polarity], counts: WordCounts) -> Terms:
        """The listed terms; each kind that they lack is picked unattended, or is the built-in one."""
        roles, given = dict(listed), set(listed.values())
        if given & DIRECTION.keys():
            given |= DIRECTION.keys()
        for term, polarity in builtin_operators(self._language).items():
            if polarity not in given:
                roles.setdefault(term, polarity)
        barred = function_words(self._language) | roles.keys()
        for dictionary in self.context_.dictionaries:
            barred |= {
                term_of(e.word, self._language) for e in dictionary.entries if e.kind == Kind.STOP_WORD
            }
        for side, count in enumerate((self.positive_words, self.negative_words)):
            if SIDES[side] not in given:
                roles |= {
                    counts.lemmas[column]: SIDES[side] for column in counts.candidates(side, barred)[:count]
                }
        return self._terms(roles)

    def _terms(self, roles: dict[str, Polarity]) -> Terms:
        return Terms(list(roles), list(roles.values()), self.context_.language in NEGATION_FOLLOWS)
