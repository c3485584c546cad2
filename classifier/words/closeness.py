"""A word's close words, each with its chain, and τ from experts' ratings."""

import json
from collections.abc import Iterable, Sequence
from typing import IO, NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.dictionary import Dictionary
from classifier.examples import Example, TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.words.chains import DEFAULT_DECAY, DEFAULT_THRESHOLD, estimated_decay, strongest_chains
from classifier.words.content import content_links, occurrences
from classifier.words.glossary import Glossary
from classifier.words.links import NO_DICTIONARY, Links, Source
from classifier.words.terms import base_forms
from classifier.words.vocabulary import TermVocabulary

WEAKEST_RATED_CHAIN = 0.02
WORDS_SEARCHED_FOR_PAIR = 500


class ChainStep(NamedTuple):
    """A link, and the word that it leads to."""

    word: str
    strength: float
    source: Source
    dictionary: str
    """Its name; empty for content analysis."""


class CloseWord(NamedTuple):
    word: str
    closeness: float
    chain: list[ChainStep]


class RatedPair(NamedTuple):
    word: str
    other: str
    closeness: float


class Closeness:
    """The three sources together: synonyms, explanatory dictionaries and labelled texts."""

    def __init__(
        self, dictionaries: Sequence[Dictionary], language: str, examples: Iterable[Example] = ()
    ) -> None:
        glossary = Glossary.of(dictionaries, language)
        self.names = {NO_DICTIONARY: ""} | {number: one.name for number, one in enumerate(dictionaries)}
        self.vocabulary = TermVocabulary(glossary)
        examples = list(examples)
        data = TrainingSet.of(examples, Hierarchy.flat(example.code for example in examples))
        found = occurrences([self.vocabulary.add_text(text) for text in data.texts], len(self.vocabulary))
        content = content_links(sparse.csr_array(found.T @ data.shares))
        self.tables = [glossary.own, glossary.general, content]

    def save(self, file: IO[bytes]) -> None:
        glossary, vocabulary = self.vocabulary.glossary.state(), self.vocabulary
        del glossary["own"], glossary["general"]
        words = [vocabulary.language.code, glossary, list(vocabulary.added), vocabulary.added_spellings]
        text = json.dumps([*words, list(self.names.items())]).encode()
        np.savez(file, np.frombuffer(text, np.uint8), *(column for table in self.tables for column in table))

    @classmethod
    def load(cls, file: IO[bytes]) -> Self:
        with np.load(file) as stored:
            text, *columns = (stored[name] for name in stored.files)
        language, glossary, keys, spellings, names = json.loads(text.tobytes())
        closeness, width = cls.__new__(cls), len(Links._fields)
        closeness.tables = [Links(*columns[start : start + width]) for start in range(0, len(columns), width)]
        glossary |= {"own": closeness.tables[0]._asdict(), "general": closeness.tables[1]._asdict()}
        closeness.vocabulary = TermVocabulary(Glossary.restored(glossary, language), keys, spellings)
        closeness.names = dict(names)
        return closeness

    def close_words(
        self, word: str, decay: float = DEFAULT_DECAY, threshold: float = DEFAULT_THRESHOLD, limit: int = 50
    ) -> list[CloseWord]:
        """Closest first. The word may be in any form."""
        return list(self._close_terms(word, decay, threshold, limit).values())

    def between(self, word: str, other: str, decay: float = DEFAULT_DECAY) -> CloseWord | None:
        """The strongest chain from one word to the other, however far below the threshold."""
        target = self._term(other)
        if target is None:
            return None
        return self._close_terms(word, decay, WEAKEST_RATED_CHAIN, WORDS_SEARCHED_FOR_PAIR).get(target)

    def estimate_decay(self, ratings: Iterable[RatedPair]) -> float | None:
        """τ, or None until some rated pair is joined by a chain of two links or more."""
        pairs = ((rating.closeness, self.between(rating.word, rating.other, decay=1)) for rating in ratings)
        return estimated_decay(
            (rated, [step.strength for step in pair.chain]) for rated, pair in pairs if pair
        )

    def _term(self, spelling: str) -> int | None:
        vocabulary = self.vocabulary
        words = vocabulary.language.words(spelling)
        if len(words) != 1:
            return vocabulary.glossary.terms.look_up(spelling)
        terms = map(vocabulary.get, base_forms(vocabulary.language, words[0]))
        return next((term for term in terms if term is not None), None)

    def _close_terms(self, word: str, decay: float, threshold: float, limit: int) -> dict[int, CloseWord]:
        if (term := self._term(word)) is None:
            return {}
        chains, rows = strongest_chains(self.tables, np.array([term]), decay, threshold, limit)
        return {
            int(chains.end[row]): CloseWord(
                self.vocabulary.spelling(chains.end[row]),
                float(chains.closeness[row]),
                [self._step(table, link) for table, link in chains.path(row)],
            )
            for row in rows[1:]
        }

    def _step(self, table: int, link: int) -> ChainStep:
        links = self.tables[table]
        return ChainStep(
            self.vocabulary.spelling(links.other[link]),
            round(float(links.strength[link]), 6),
            Source(links.source[link]),
            self.names[links.dictionary[link]],
        )
