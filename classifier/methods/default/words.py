"""Texts as weighted words. Each distinct word of a batch is analysed once."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from classifier.compiled import lean_kernel
from classifier.text.compounds import split_compound
from classifier.text.language import Language

END = "\0"
# A Chinese character is a word by itself: with their pairs, characters do as well as segmented words.
LETTER, NOT_LETTERS = r"[^\W\d_\u3400-\u9fff]", r"\d+(?:[.,]\d+)?|[^\s\ud800-\udfff]"

WORD, MODIFIER, NUMBER, FUNCTION, EXCEPT, MARK, OPENING, CLOSING, PAUSE, LAST = range(10)
"""Kinds of token. Those up to NUMBER carry the meaning."""

KINDS = {
    END: LAST,
    **dict.fromkeys("([（", OPENING),
    **dict.fromkeys(")]）", CLOSING),
    **dict.fromkeys(",;:.，。", PAUSE),
    **dict.fromkeys(("except", "excluding", "кроме", "исключением", "исключая"), EXCEPT),
}
# Endings find Russian adjectives a hundred times faster than morphology, and well enough to find the head.
ADJECTIVE = re.compile(r"..(?:ый|ой|ая|яя|ое|ые|[кгхжчшщ]и[йе]|[жчшщн]ее|[дхжтр]ни[йе])$")
LATIN_TWINS, CYRILLIC_TWINS = "abcehkmoptxy", "авсенкмортху"
MIXED = re.compile("[a-z][а-я]|[а-я][a-z]")
TO_CYRILLIC, TO_LATIN = str.maketrans(LATIN_TWINS, CYRILLIC_TWINS), str.maketrans(CYRILLIC_TWINS, LATIN_TWINS)

LATE_WEIGHT, FADING = 0.55, 0.75
NUMBER_WEIGHT, MARK_WEIGHT, BRACKETED_WEIGHT = 0.6, 0.4, 0.8


class Tokens(NamedTuple):
    """All the tokens of a batch, text after text."""

    starts: np.ndarray
    words: np.ndarray
    weights: np.ndarray
    """Negative for what a text excludes: the wood of «furniture (except wood)»."""
    heads: np.ndarray
    """For each text, the token that names the thing, or -1."""


class ReadTexts(NamedTuple):
    tokens: Tokens
    words: list[str]
    stems: list[str]
    kinds: np.ndarray


def in_one_alphabet(word: str) -> str:
    """Undo look-alike letters typed in the wrong layout, as in «cтол» with a Latin c."""
    if word.isascii() or not MIXED.search(word):
        return word
    if not re.search("[a-z]", cyrillic := word.translate(TO_CYRILLIC)):
        return cyrillic
    return latin if (latin := word.translate(TO_LATIN)).isascii() else word


def kind_of(word: str, language: Language) -> int:
    if word in KINDS:
        return KINDS[word]
    if word in language.excluders:
        return EXCEPT
    if not word[0].isalpha() or not (word.isalpha() or language.marks):
        return NUMBER if word[0].isdigit() else MARK
    if word in language.stop_words:
        return FUNCTION
    if language.adjective:
        return MODIFIER if language.adjective.search(word) else WORD
    return MODIFIER if not word.isascii() and ADJECTIVE.search(word, len(word) - 6) else WORD


def split(text: str, language: Language) -> list[str]:
    letter = f"(?:{LETTER}|[{language.marks}])" if language.marks else LETTER
    return re.findall(f"{letter}+|{NOT_LETTERS}", language.lower(text))


def with_parts(written: list[str], parts: Mapping[str, int], language: Language) -> list[str]:
    """Compounds give way to their parts, last first, since the last names the thing."""
    expanded = {word: split_compound(word, parts, language.joints)[::-1] for word in set(written)}
    return [part for word in written for part in expanded[word]]


def read(texts: Sequence[str], language: Language, parts: Mapping[str, int] | None = None) -> ReadTexts:
    written = split("".join([text.replace(END, "?") + END for text in texts]), language)
    if parts:
        written = with_parts(written, parts, language)
    number: dict[str, int] = defaultdict(count().__next__)
    sequence = np.fromiter(map(number.__getitem__, written), np.uint32, len(written))
    words = [in_one_alphabet(word) for word in number]
    kinds = np.array([kind_of(word, language) for word in words], np.uint8)
    starts, heads = np.zeros(len(texts) + 1, np.uint32), np.full(len(texts), -1, np.int32)
    tokens = Tokens(starts, sequence, np.zeros(len(sequence), np.float32), heads)
    _weigh(tokens, kinds)
    stems = [stem or word for stem, word in zip(language.stems(words), words, strict=True)]
    return ReadTexts(tokens, words, stems, kinds)


@lean_kernel
def _weigh(tokens: Tokens, kinds: np.ndarray) -> None:
    """Early words count more, since a name leads with what the thing is; digits and asides count less."""
    text, early, bracketed, excluded, headed = 0, 1.0, False, False, False
    for at in range(len(tokens.words)):
        kind = kinds[tokens.words[at]]
        weight = (LATE_WEIGHT + (1 - LATE_WEIGHT) * early) * (BRACKETED_WEIGHT if bracketed else 1.0)
        if kind <= NUMBER:
            tokens.weights[at] = weight * (NUMBER_WEIGHT if kind == NUMBER else 1.0) * (-1 if excluded else 1)
            if kind != NUMBER and not headed and not excluded and (kind == WORD or tokens.heads[text] < 0):
                tokens.heads[text], headed = at, kind == WORD
            if kind == WORD or headed:
                early *= FADING
        elif kind == LAST:
            text += 1
            tokens.starts[text] = at + 1
            early, bracketed, excluded, headed = 1.0, False, False, False
        else:
            tokens.weights[at] = weight if kind <= EXCEPT else LATE_WEIGHT * MARK_WEIGHT
            bracketed = kind == OPENING or (bracketed and kind != CLOSING)
            excluded = kind == EXCEPT or (excluded and kind != CLOSING and (kind != PAUSE or bracketed))
