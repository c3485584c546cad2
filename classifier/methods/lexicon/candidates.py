"""Building a lexicon: candidates by relevance frequency, and the choice among them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.dictionary import Polarity
from classifier.examples import Example, TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, gettext_noop
from classifier.methods.lexicon.builtin import BLAME, OPERATORS, PRAISE
from classifier.methods.lexicon.mentions import lemmatised, term_of
from classifier.methods.terms import Counts, presence
from classifier.text import get_language, guess_language
from classifier.text.language import Language

CANDIDATE_SHARE = 0.2
LEAST_CANDIDATES = 50
"""With a handful of examples, a fifth of their words would leave most of them with none."""
SIDES = (Polarity.POSITIVE, Polarity.NEGATIVE)


class Candidate(NamedTuple):
    word: str
    polarity: Polarity
    code: str
    relevance: float
    inside: int
    """Texts of the code that have the word."""
    outside: int


def relevance_frequency(inside: np.ndarray, outside: np.ndarray) -> np.ndarray:
    return np.log2(2 + inside / np.maximum(1, outside))


@dataclass(frozen=True)
class WordCounts:
    """Each array has a row for each of two classes and a column for each lemma."""

    lemmas: list[str]
    texts: np.ndarray
    sources: np.ndarray
    """Like `texts`, but the texts of one group count for less and less: a film's hero is no sentiment."""

    @classmethod
    def of(cls, documents: Sequence[Sequence[str]], shares: np.ndarray, groups: Sequence[str]) -> Self:
        counts = Counts.of(documents)
        found = presence(counts.matrix)
        members = Counts.of([group or f"\0{row}"] for row, group in enumerate(groups)).matrix.T
        sources = [(members @ sparse.diags_array(share) @ found).sqrt().sum(axis=0) for share in shares.T]
        return cls(counts.terms, shares.T @ found, np.array(sources))

    def candidates(self, side: int, barred: Collection[str]) -> np.ndarray:
        """The top fifth of a class's lemmas by relevance frequency, the best supported first."""
        inside, outside = self.texts[side], self.texts[1 - side]
        allowed = np.array([lemma.isalpha() and lemma not in barred for lemma in self.lemmas], dtype=bool)
        ranked = np.flatnonzero(allowed & (inside > 0))
        ranked = ranked[np.argsort(-relevance_frequency(inside, outside)[ranked], kind="stable")]
        top = ranked[: max(int(CANDIDATE_SHARE * len(ranked)), LEAST_CANDIDATES)]
        support = self._support(side)[top]
        return top[np.argsort(-support, kind="stable")][: np.count_nonzero(support > 0)]

    def _support(self, side: int) -> np.ndarray:
        """By how many standard deviations a lemma's count in the class exceeds chance."""
        chance = np.clip(self.sources[side].sum() / max(self.sources.sum(), 1e-9), 1e-6, 1 - 1e-6)
        total = self.sources.sum(axis=0)
        return (self.sources[side] - chance * total) / np.sqrt(total * chance * (1 - chance) + 1)


def two_classes(data: TrainingSet, hierarchy: Hierarchy) -> np.ndarray:
    coded = np.unique(data.shares.indices)
    if len(coded) > 2:
        raise InputError(
            gettext_noop(
                "The lexicon method tells two classes apart, such as praise and blame, but the examples "
                "have %(count)s (%(codes)s). Choose another method."
            ),
            count=len(coded),
            codes=", ".join(hierarchy.codes[position] for position in coded[:3]) + "…" * (len(coded) > 3),
        )
    return coded


def positive_side(
    counts: WordCounts,
    codes: list[str],
    hierarchy: Hierarchy,
    language: Language,
    known: dict[str, Polarity],
    stated: str,
) -> int:
    """Which of two classes is positive: as stated, or by the expert's words, their names, or plain praise."""
    if stated:
        if stated not in codes:
            raise InputError(
                gettext_noop("The positive class must be %(first)s or %(second)s, not %(code)s."),
                first=codes[0],
                second=codes[1],
                code=stated,
            )
        return codes.index(stated)
    listed = {term: 1 if role == Polarity.POSITIVE else -1 for term, role in known.items() if role in SIDES}
    seeds = ((1, PRAISE), (-1, BLAME))
    seeded = {term_of(word, language): sign for sign, words in seeds for word in words.split()}

    def by_words(tone: dict[str, int]) -> list[float]:
        sums = counts.texts @ np.array([tone.get(lemma, 0) for lemma in counts.lemmas])
        return (sums / np.maximum(counts.texts.sum(axis=1), 1)).tolist()

    names = lemmatised((f"{code} {hierarchy[code].title}" for code in codes), language)
    by_name = [sum(seeded.get(lemma, 0) for lemma in name) for name in names]
    first, second = zip(by_words(listed), by_name, by_words(seeded), strict=True)
    return int(second > first)


def builtin_operators(language: Language) -> dict[str, Polarity]:
    lists = OPERATORS.get(language.code, {}).items()
    return {term_of(word, language): polarity for polarity, words in lists for word in words.split()}


def function_words(language: Language) -> set[str]:
    return set(map(language.lemma, language.stop_words)) | builtin_operators(language).keys()


def list_candidates(
    examples: Iterable[Example], language: str | None = None, positive: str = "", limit: int = 500
) -> list[Candidate]:
    """Words for an expert to pick from: up to `limit` positive ones, then as many negative ones."""
    examples = list(examples)
    hierarchy = Hierarchy.flat(example.code for example in examples)
    data = TrainingSet.of(examples, hierarchy)
    coded = two_classes(data, hierarchy)
    if len(coded) < 2:
        raise InputError(
            gettext_noop("Sentiment words are found by comparing two classes. Label texts of both.")
        )
    tongue = get_language(language or guess_language(data.texts))
    counts = WordCounts.of(lemmatised(data.texts, tongue), data.shares[:, coded].toarray(), data.groups)
    codes = [hierarchy.codes[position] for position in coded]
    first = positive_side(counts, codes, hierarchy, tongue, {}, positive)
    listed = []
    for polarity, side in zip(SIDES, (first, 1 - first), strict=True):
        for column in counts.candidates(side, function_words(tongue))[:limit]:
            inside, outside = counts.texts[side, column], counts.texts[1 - side, column]
            relevance = float(relevance_frequency(inside, outside))
            listed.append(
                Candidate(
                    counts.lemmas[column], polarity, codes[side], relevance, round(inside), round(outside)
                )
            )
    return listed
