"""Finding a lexicon's words in a text, with the modifier and the negation that act on each."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from classifier.dictionary import Polarity
from classifier.text.language import Language, TextToken

CLAUSE = re.compile(r"[^.,;:!?…()\n。，；：！？]+")
BREAK = ""
"""Stands after each clause among a text's lemmas."""
REACH = 3
"""A modifier or negation acts on a sentiment word of its clause that is at most this many words away."""
NONE = -1


def lemmatised(texts: Iterable[str], language: Language) -> list[list[str]]:
    lemma = cache(language.lemma)
    return [
        [found for clause in CLAUSE.findall(text) for found in (*map(lemma, language.words(clause)), BREAK)]
        for text in texts
    ]


def located(text: str, language: Language) -> Iterator[TextToken]:
    """A text's lemmas and breaks, each with its span.

    The two come from one pass, since case can change where Chinese is cut: «T恤» is one word, «t恤» two.
    """
    for clause in CLAUSE.finditer(text):
        for word, start, end in language.tokens(clause[0]):
            yield TextToken(language.lemma(word), clause.start() + start, clause.start() + end)
        yield TextToken(BREAK, clause.end(), clause.end())


def term_of(phrase: str, language: Language) -> str:
    return " ".join(map(language.lemma, language.words(phrase)))


@dataclass(slots=True)
class Hit:
    """A sentiment word in a text. Terms go by their number in the lexicon; `first` and `last` are lemmas'."""

    word: int
    modifier: int
    negation: int
    first: int
    last: int


@dataclass(frozen=True)
class Terms:
    """Lemmas and phrases of lemmas, each with its role."""

    terms: list[str]
    polarities: list[Polarity]
    negation_follows: bool = False

    def hits(self, lemmas: Sequence[str]) -> list[Hit]:
        hits: list[Hit] = []
        waiting: list[tuple[int, int]] = []
        for term, first, last in self._matches(lemmas):
            polarity = self.polarities[term]
            if polarity in (Polarity.POSITIVE, Polarity.NEGATIVE):
                hit = Hit(term, NONE, NONE, first, last)
                for operator, place in waiting:
                    if _within_reach(lemmas, place, first):
                        self._attach(hit, operator, place)
                hits.append(hit)
                waiting.clear()
            elif polarity == Polarity.NEGATION and self.negation_follows:
                if hits and _within_reach(lemmas, hits[-1].last, first):
                    self._attach(hits[-1], term, last)
            else:
                waiting.append((term, last))
        return hits

    def _attach(self, hit: Hit, operator: int, place: int) -> None:
        if self.polarities[operator] == Polarity.NEGATION:
            hit.negation = operator
        else:
            hit.modifier = operator
        hit.first, hit.last = min(hit.first, place), max(hit.last, place)

    def _matches(self, lemmas: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        starting, free = self._starting_with, 0
        for place in [place for place, lemma in enumerate(lemmas) if lemma in starting]:
            for phrase, term in starting[lemmas[place]]:
                if place >= free and lemmas[place : place + len(phrase)] == phrase:
                    free = place + len(phrase)
                    yield term, place, free - 1

    @cached_property
    def _starting_with(self) -> dict[str, list[tuple[list[str], int]]]:
        """By first lemma, the longest phrase first."""
        starting: dict[str, list[tuple[list[str], int]]] = {}
        for term, phrase in sorted(enumerate(map(str.split, self.terms)), key=lambda pair: -len(pair[1])):
            starting.setdefault(phrase[0], []).append((phrase, term))
        return starting


def _within_reach(lemmas: Sequence[str], earlier: int, later: int) -> bool:
    return later - earlier <= REACH and BREAK not in lemmas[earlier:later]
