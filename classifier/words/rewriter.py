"""Puts a text into the words of the examples, for methods that compare spellings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from classifier.dictionary import Dictionary
from classifier.text import get_language
from classifier.words.chains import DEFAULT_DECAY, DEFAULT_THRESHOLD, strongest_chains
from classifier.words.glossary import Glossary
from classifier.words.links import strongest_of_each
from classifier.words.terms import TermIndex

TRUSTED_STRENGTH = 0.8
"""From this strength the user's own synonym is added even to a word that examples have."""
WEAKEST_GENERAL_LINK = 0.65
CLOSE_WORDS = 32


class Substitution(NamedTuple):
    """What is read in place of `text[start:end]`: nothing for a stop word, or the same words and more."""

    start: int
    end: int
    replacement: str


class Rewriter:
    """Drops stop words, spells out abbreviations, and follows a word with its better-known synonym."""

    def __init__(self, language: str, additions: dict[str, str | None]) -> None:
        self.additions = additions
        """By a term's key, the words to add after it; None drops it."""
        self.terms = TermIndex(get_language(language), additions)

    @classmethod
    def of(
        cls,
        dictionaries: Sequence[Dictionary],
        language: str,
        examples: Iterable[str],
        titles: Iterable[str] = (),
    ) -> Self:
        glossary = Glossary.of(dictionaries, language)
        if not len(glossary.terms):
            return cls(language, {})
        usage = WordUsage(glossary.terms, examples, titles)
        additions: dict[int, str | None] = {}
        for term, substitute in _substitutes(glossary, usage):
            additions[term] = usage.spelling[substitute]
        for term, expansion in glossary.expansions.items():
            synonym = additions.get(term) or expansion
            is_same = glossary.terms.key_of(synonym) == glossary.terms.key_of(expansion)
            additions[term] = expansion if is_same else f"{expansion} {synonym}"
        additions |= dict.fromkeys(glossary.stop_words)
        keys = glossary.terms.keys
        # A set phrase shields its words: «мышь» is not «грызун» in «мышь компьютерная».
        return cls(
            language,
            {keys[term]: additions.get(term, "") for term in sorted({*additions, *glossary.phrases})},
        )

    def __bool__(self) -> bool:
        return bool(self.additions)

    def rewrite(self, text: str) -> str:
        for start, end, replacement in reversed(self.substitutions(text)):
            text = text[:start] + replacement + text[end:]
        return text

    def substitutions(self, text: str) -> list[Substitution]:
        language = self.terms.language
        if not self or not any(self.terms.find(language.words(text))):
            return []
        tokens = language.tokens(text)
        found = []
        for match in self.terms.find([token.word for token in tokens]):
            start, end = tokens[match.start].start, tokens[match.end - 1].end
            addition = self.additions[self.terms.keys[match.term]]
            if addition != "":
                found.append(Substitution(start, end, f"{text[start:end]} {addition}" if addition else ""))
        return found

    def state(self) -> dict[str, Any]:
        return {"keys": list(self.additions), "additions": list(self.additions.values())}

    @classmethod
    def restored(cls, state: dict[str, Any], language: str) -> Self:
        return cls(language, dict(zip(state["keys"], state["additions"], strict=True)))


class WordUsage:
    """How often the examples and the titles have each term, and how they first spell it."""

    def __init__(self, terms: TermIndex, examples: Iterable[str], titles: Iterable[str]) -> None:
        self.terms = terms
        self.spelling: dict[int, str] = {}
        self.in_examples = self._count(examples)
        self.in_titles = self._count(titles)

    def _count(self, texts: Iterable[str]) -> np.ndarray:
        terms = self.terms
        single: Counter[str] = Counter()
        counts = np.zeros(len(terms))
        for words in map(terms.language.words, texts):
            single.update(words)
            for start in terms.phrase_starts(words):
                for term, _, end in terms.starting_at(words, start):
                    if end > start + 1:
                        counts[term] += 1
                        self.spelling.setdefault(term, " ".join(words[start:end]))
        for word, count in single.most_common():
            for term, _, _ in terms.starting_at([word], 0):
                counts[term] += count
                self.spelling.setdefault(term, word)
        return counts


def _substitutes(glossary: Glossary, usage: WordUsage) -> Iterator[tuple[int, int]]:
    """Pairs of a term and the one to add to it; a later pair overrules an earlier one."""
    # Any example outweighs all titles.
    use = usage.in_examples + usage.in_titles / (usage.in_titles + 1)

    one, other, strength = glossary.general[:3]
    is_new_word = np.array([" " not in key for key in glossary.terms.keys]) & (use == 0)
    yield from _strongest(one, other, strength * (is_new_word[one] & (strength >= WEAKEST_GENERAL_LINK)), use)

    words = np.unique(glossary.own.one)
    chains, rows = strongest_chains([glossary.own], words, DEFAULT_DECAY, DEFAULT_THRESHOLD, CLOSE_WORDS)
    one, other, strength = words[chains.start[rows]], chains.end[rows], chains.closeness[rows]
    is_due = (usage.in_examples[one] == 0) | (strength >= TRUSTED_STRENGTH)
    yield from _strongest(one, other, strength * is_due, use)


def _strongest(
    one: np.ndarray, other: np.ndarray, strength: np.ndarray, use: np.ndarray
) -> Iterator[tuple[int, int]]:
    """Each word's strongest link to a better-known word; of equal links, to the best known."""
    # Of two words that are used equally, one must still give way, or their texts would never meet.
    is_better_known = (use[other] > use[one]) | ((use[other] == use[one]) & (other < one))
    rows = np.flatnonzero((strength > 0) & (use[other] > 0) & is_better_known)
    rows = rows[np.argsort(-use[other[rows]], kind="stable")]
    rows = rows[strongest_of_each(one[rows], strength[rows], 1)]
    return zip(one[rows].tolist(), other[rows].tolist(), strict=True)
