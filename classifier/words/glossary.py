"""Dictionaries compiled for use: their terms, the links between them, and what else they say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations, islice
from typing import Any, Self

from classifier.dictionary import Dictionary, Entry, Kind
from classifier.text import get_language
from classifier.text.language import PartOfSpeech
from classifier.words.links import Links, Source
from classifier.words.terms import TermIndex

GENERAL_FROM = 5000
"""A dictionary of so many entries describes the language at large, not the user's trade."""
LARGEST_SYNONYM_SET = 30
BROADER_WORD = 0.6
DEFINING_NOUNS = (0.5, 0.25, 0.25)
LATER_SENSE = 0.7


@dataclass
class Glossary:
    terms: TermIndex
    own: Links
    general: Links
    spellings: list[str] = field(default_factory=list)
    """Each term as a dictionary writes it."""
    phrases: set[int] = field(default_factory=set)
    """Terms that stay in one piece: set phrases, and the user's own terms of several words."""
    stop_words: set[int] = field(default_factory=set)
    expansions: dict[int, str] = field(default_factory=dict)
    """What each abbreviation stands for."""
    topics: dict[int, list[int]] = field(default_factory=dict)

    @staticmethod
    def of(dictionaries: Sequence[Dictionary], language: str) -> "Glossary":
        """Shared between callers, who must not change it."""
        return _compiled(tuple(dictionaries), language)

    def state(self) -> dict[str, Any]:
        return {
            "keys": self.terms.keys,
            "own": self.own._asdict(),
            "general": self.general._asdict(),
            "spellings": self.spellings,
            "phrases": sorted(self.phrases),
            "stop_words": sorted(self.stop_words),
            "expansions": list(map(list, self.expansions.items())),
            "topics": list(map(list, self.topics.items())),
        }

    @classmethod
    def restored(cls, state: dict[str, Any], language: str) -> Self:
        return cls(
            TermIndex(get_language(language), state["keys"]),
            Links(**state["own"]),
            Links(**state["general"]),
            state["spellings"],
            set(state["phrases"]),
            set(state["stop_words"]),
            dict(state["expansions"]),
            dict(state["topics"]),
        )


@lru_cache(2)
def _compiled(dictionaries: tuple[Dictionary, ...], language: str) -> Glossary:
    compiler = Compiler(language)
    own: list[tuple[int, int, float, int, int]] = []
    general: list[tuple[int, int, float, int, int]] = []
    for number, dictionary in enumerate(dictionaries):
        is_general = len(dictionary.entries) >= GENERAL_FROM
        (general if is_general else own).extend(
            (*link, number) for link in compiler.read(dictionary, is_general)
        )
    glossary = compiler.glossary
    glossary.own, glossary.general = Links.of(own), Links.of(general)
    return glossary


class Compiler:
    def __init__(self, language: str) -> None:
        self.language = get_language(language)
        self.glossary = Glossary(TermIndex(self.language), Links.of([]), Links.of([]))
        # A large dictionary spells the same words over and over.
        self.term = cache(self._term)
        self.noun = cache(self._noun)

    def read(self, dictionary: Dictionary, is_general: bool) -> Iterator[tuple[int, int, float, Source]]:
        senses: Counter[int] = Counter()
        for entry in dictionary.entries:
            if entry.kind == Kind.SENTIMENT or (word := self.term(entry.word)) is None:
                continue
            synonyms = self.terms(entry.synonyms)
            self._note(entry, word, [] if is_general else [word, *synonyms])
            strength = min(entry.strength, 1.0) * (LATER_SENSE if senses[word] and is_general else 1)
            senses[word] += entry.kind == Kind.EXPLANATORY
            source = Source.ABBREVIATION if entry.kind == Kind.ABBREVIATION else Source.SYNONYM
            yield from ((word, synonym, strength, source) for synonym in synonyms)
            # A general dictionary lists the synonyms of all senses in a row, so they are no set.
            if entry.kind == Kind.SYNONYM and not is_general and len(synonyms) <= LARGEST_SYNONYM_SET:
                yield from ((one, other, strength, source) for one, other in combinations(synonyms, 2))
            for broader in self.terms(entry.broader):
                yield word, broader, strength * BROADER_WORD, Source.BROADER
            for noun, share in zip(self._defining_nouns(entry.definition), DEFINING_NOUNS, strict=False):
                yield word, noun, strength * share, Source.DEFINITION

    def terms(self, spellings: Sequence[str]) -> list[int]:
        return [term for term in map(self.term, spellings) if term is not None]

    def _note(self, entry: Entry, word: int, kept_whole: list[int]) -> None:
        glossary = self.glossary
        glossary.phrases.update(term for term in kept_whole if " " in glossary.terms.keys[term])
        if entry.kind == Kind.PHRASE:
            glossary.phrases.add(word)
        elif entry.kind == Kind.STOP_WORD:
            glossary.stop_words.add(word)
        elif entry.kind == Kind.ABBREVIATION and entry.synonyms:
            glossary.expansions.setdefault(word, entry.synonyms[0])
        if labels := self.terms(entry.topics):
            glossary.topics[word] = list(dict.fromkeys([*glossary.topics.get(word, [word]), *labels]))

    def _defining_nouns(self, definition: str) -> list[int]:
        nouns = (term for term in map(self.noun, self.language.words(definition)) if term is not None)
        return list(islice(nouns, len(DEFINING_NOUNS)))

    def _term(self, spelling: str) -> int | None:
        key = self.glossary.terms.key_of(spelling)
        is_affix = spelling.startswith("-") or spelling.endswith("-")
        if not key or is_affix:
            return None
        term = self.glossary.terms.add(key)
        if term == len(self.glossary.spellings):
            self.glossary.spellings.append(spelling)
        elif spelling == key:
            self.glossary.spellings[term] = spelling
        return term

    def _noun(self, word: str) -> int | None:
        language = self.language
        if word in language.stop_words or len(word) < language.shortest_word:
            return None
        if (
            language.part_of_speech(word) != PartOfSpeech.NOUN
            or language.lemma(word) in language.defining_words
        ):
            return None
        return self.term(language.headword(word))
