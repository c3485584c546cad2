"""Finding a code by its beginning, or by the words of its title or notes in any form and through a typo."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import Tree, tree_of
from classifier.hierarchy import Hierarchy, Node
from classifier.methods.default.descriptions import included_in
from classifier.text import get_language, guess_language
from classifier.text.language import Language

SAME_WORD, BEGINNING, TYPO = 1.0, 0.7, 0.5
IN_NOTES = 0.6
MOST_WORDS = 12
SEPARATORS = re.compile(r"[\W_]+")


class CodeMatch(NamedTuple):
    node: Node
    by_code: bool
    whole: bool
    """Its title or notes have every typed word."""
    by_typo: bool
    """Some word matches only if it was mistyped."""
    only_by_typo: bool


def search_codes(rubricator: Rubricator, query: str, limit: int = 20, *, retired: bool = False) -> list[Node]:
    return [match.node for match in match_codes(rubricator, query, limit, retired=retired)]


def match_codes(rubricator: Rubricator, query: str, limit: int, *, retired: bool = False) -> list[CodeMatch]:
    """The best matches first. Retired codes are left out unless asked for."""
    return _index_of(tree_of(rubricator)).search(query[:300], limit, retired=retired)


def language_of(rubricator: Rubricator) -> Language:
    return _index_of(tree_of(rubricator)).language


@lru_cache(maxsize=8)
def _index_of(tree: Tree) -> "CodeIndex":
    return CodeIndex(tree.hierarchy)


def bare(code: str) -> str:
    return SEPARATORS.sub("", code).casefold()


def starting_with(beginning: str, ordered: list[str]) -> slice:
    return slice(bisect_left(ordered, beginning), bisect_left(ordered, beginning + "\U0010ffff"))


class CodeIndex:
    def __init__(self, hierarchy: Hierarchy) -> None:
        self.hierarchy = hierarchy
        # In a flat rubricator the code itself is often the only word: "positive", "Мебель".
        titles = [node.title or node.code for node in hierarchy]
        self.language = get_language(guess_language(titles))

        codes = sorted((bare(code), position) for position, code in enumerate(hierarchy.codes))
        self.bare_codes = [code for code, _ in codes]
        self.code_positions = np.array([position for _, position in codes], dtype=np.int32)

        title_words = [self.language.words(title) for title in titles]
        # For each word, the codes that have it, and how much it counts there.
        holders: dict[str, dict[int, float]] = defaultdict(dict)
        for position, (node, words) in enumerate(zip(hierarchy, title_words, strict=True)):
            for word in self.language.words(" ".join(included_in(node.notes))) if node.notes else ():
                holders[word][position] = IN_NOTES
            for word in words:
                holders[word][position] = 1.0
        self.words = sorted(holders)
        self.stems = self.language.stems(self.words)
        self.holders = [np.array(list(holders[word]), dtype=np.int32) for word in self.words]
        self.weights = [np.array(list(holders[word].values())) for word in self.words]
        number = {word: index for index, word in enumerate(self.words)}
        self.first_words = np.array([number[words[0]] if words else -1 for words in title_words], np.int32)
        self.brevity = np.array([1 / (2 + len(words)) for words in title_words])

    def search(self, query: str, limit: int, *, retired: bool) -> list[CodeMatch]:
        words = self._telling_words(query)
        by_code, (scores, exact, mistyped) = self._by_code(query), self._by_words(words)
        scores += by_code
        if not retired:
            scores *= self.hierarchy.current
        found = np.flatnonzero(scores)
        by_typo = (mistyped > 0) & (by_code < 1)
        doubtful = by_typo & (exact == 0)
        best = found[np.lexsort((-scores[found], doubtful[found]))[:limit]]
        flags = by_code >= 1, (exact > 0) & (exact == len(words)), by_typo, doubtful
        return [CodeMatch(self.hierarchy.nodes[at], *(bool(flag[at]) for flag in flags)) for at in best]

    def _telling_words(self, query: str) -> list[str]:
        words = self.language.words(query)
        telling = [word for word in words if word not in self.language.stop_words] or words
        return list(dict.fromkeys(telling))[:MOST_WORDS]

    def _by_code(self, query: str) -> np.ndarray:
        """A typed code, then the codes under it in their order, come before any title."""
        scores = np.zeros(len(self.hierarchy))
        typed = bare(query)
        if typed:
            span = starting_with(typed, self.bare_codes)
            positions = self.code_positions[span]
            # A few letters are more likely the start of a word than of a code.
            weight = 1000 if re.search(r"\d", typed) or self.bare_codes[span][:1] == [typed] else 0.1
            scores[positions] = weight * (2 - np.arange(len(positions)) / len(self.hierarchy))
        if query.strip() in self.hierarchy:
            scores[self.hierarchy.position[query.strip()]] = 10_000
        return scores

    def _by_words(self, words: list[str]) -> np.ndarray:
        """Each code's score, and how many of the words it has as typed, and through a typo.

        Rare words count more; a short title, or one that opens with the word, wins a tie.
        """
        scores, exact, mistyped = found = np.zeros((3, len(self.hierarchy)))
        for word in words:
            likeness = self._likeness(word)
            matches = np.zeros(len(self.hierarchy))
            for index in np.flatnonzero(likeness):
                holders = self.holders[index]
                matches[holders] = np.maximum(matches[holders], likeness[index] * self.weights[index])
            counts = exact if likeness.max() > TYPO else mistyped
            counts += matches > 0
            rarity = 1 + np.log1p(len(matches) / (1 + np.count_nonzero(matches))) / 4
            scores += rarity * (matches * (1 + self.brevity) + 0.2 * likeness[self.first_words])
        return found

    def _likeness(self, word: str) -> np.ndarray:
        """How well each title word answers a typed one. An extra last zero serves titles without words."""
        likeness = np.zeros(len(self.words) + 1)
        if len(word) > 1:
            likeness[starting_with(word, self.words)] = BEGINNING
        stem, lemma = self.language.stems([word])[0], self.language.lemma(word)
        slips = 0 if len(word) < 4 or not word.isalpha() else 1 if len(word) < 8 else 2
        near = self._near(stem, self.stems, slips) + self._near(word, self.words, slips)
        for index in near:
            # A stem alone misses forms with a fleeting vowel: «замок», «замки».
            if self.stems[index] == stem or self.language.lemma(self.words[index]) == lemma:
                likeness[index] = SAME_WORD
        if not likeness.any():
            for index in near:
                likeness[index] = TYPO / (1 + OSA.normalized_distance(word, self.words[index]))
        return likeness

    @staticmethod
    def _near(word: str, others: list[str], slips: int) -> list[int]:
        matches = process.extract(word, others, scorer=OSA.distance, score_cutoff=slips, limit=80)
        return [index for _, _, index in matches]
