"""All that is learned of words: which there are, what they weigh, and which are close."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple, Self

import numpy as np

from classifier.methods.base import State
from classifier.methods.thematic.forest import Forest
from classifier.methods.thematic.leaves import CLOSE_WORDS, Leaves
from classifier.methods.thematic.parser import MOST_CHARACTERS, Element, parse
from classifier.methods.thematic.relatives import Relatives
from classifier.methods.thematic.savings import Settings
from classifier.words.chains import Chains, strongest_chains
from classifier.words.glossary import Glossary
from classifier.words.links import Links
from classifier.words.roles import analysed
from classifier.words.vocabulary import TermVocabulary

TRUST = 0.6
"""The part of its strength that a link keeps when no expert stated it for this trade."""


class Texts(NamedTuple):
    parses: list[list[Element]]
    forest: Forest
    new_links: Links
    """From their words that no example has to relatives that some example has."""


@dataclass
class Knowledge:
    vocabulary: TermVocabulary
    weights: np.ndarray
    content: Links
    relatives: Relatives
    roots: Links

    def __post_init__(self) -> None:
        glossary = self.vocabulary.glossary
        self._tables = [glossary.own, glossary.general.scaled(TRUST), self.content.scaled(TRUST), self.roots]
        self._indexed = set(self.relatives.terms.tolist())

    def read(self, texts: Sequence[str]) -> Texts:
        """New words are numbered after the vocabulary, for this reading only."""
        vocabulary, language = self.vocabulary, self.vocabulary.language
        numbers: dict[str, int] = {}

        def term_of(key: str) -> int:
            term = vocabulary.get(key)
            return numbers.setdefault(key, len(vocabulary) + len(numbers)) if term is None else term

        words = {word for text in texts for word in language.words(text[:MOST_CHARACTERS])}
        keys = {term_of(key): key for word in sorted(words) for key in analysed(language, word).keys}
        new = sorted(keys.keys() - self._indexed)
        links = self.relatives.links(np.array(new, np.int64), [keys[term] for term in new])
        related = {keys[term] for term in links.one.tolist()}
        parses = [parse(text, vocabulary, related) for text in texts]
        return Texts(parses, Forest.of(parses, lambda text, word: term_of(word.key)), links)

    def tables(self, new_links: Links) -> list[Links]:
        return [new_links, *self._tables]

    def chains(self, terms: np.ndarray, new_links: Links, settings: Settings) -> tuple[Chains, np.ndarray]:
        # Were new links to continue chains, one text's answer would depend on the others read with it.
        tables = self.tables(new_links)
        return strongest_chains(tables, terms, settings.decay, settings.threshold, CLOSE_WORDS, first_only=1)

    def leaves(self, terms: np.ndarray, new_links: Links, settings: Settings) -> Leaves:
        weights = np.ones(len(terms))
        listed = terms < len(self.weights)
        weights[listed] = self.weights[terms[listed]]
        chains, rows = self.chains(terms, new_links, settings)
        return Leaves.of(weights, chains.take(rows), self.vocabulary.glossary.topics)

    def state(self) -> State:
        return {
            "glossary": self.vocabulary.glossary.state(),
            "keys": list(self.vocabulary.added),
            "spellings": self.vocabulary.added_spellings,
            "weights": self.weights,
            "content": self.content._asdict(),
            "relatives": {field.name: getattr(self.relatives, field.name) for field in fields(Relatives)},
            "roots": self.roots._asdict(),
        }

    @classmethod
    def restored(cls, state: State, language: str) -> Self:
        return cls(
            TermVocabulary(Glossary.restored(state["glossary"], language), state["keys"], state["spellings"]),
            state["weights"],
            Links(**state["content"]),
            Relatives(**state["relatives"]),
            Links(**state["roots"]),
        )
