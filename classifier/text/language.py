"""What Keta needs to know of a language. A language's module overrides what differs."""

import re
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import Stemmer

# Letters and digits, with the combining marks that some keyboards and dictionaries leave in words.
WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
STRESS_MARK = "\u0301"


class TextToken(NamedTuple):
    """A lower-case word and its span in the text as it was written."""

    word: str
    start: int
    end: int


class PartOfSpeech(StrEnum):
    NOUN = "noun"
    ADJECTIVE = "adjective"
    VERB = "verb"
    ADVERB = "adverb"
    PRONOUN = "pronoun"
    NUMERAL = "numeral"
    ADPOSITION = "adposition"
    CONJUNCTION = "conjunction"
    PARTICLE = "particle"
    INTERJECTION = "interjection"
    UNKNOWN = "unknown"


class Language:
    code: str
    snowball: str | None = None
    """The Snowball stemmer's name; without one a word is its own stem."""
    stop_words: frozenset[str] = frozenset()
    """Function words. Negations are not among them, since they change what a text means."""
    excluders: frozenset[str] = frozenset()
    catch_all = ""
    adjective: re.Pattern[str] | None = None
    joints: tuple[str, ...] = ()
    """These four are described in `table.Traits`."""
    marks = ""
    """Ranges of characters that belong to words, though they are not letters."""
    word_pattern = WORD
    has_word_list = False
    shortest_word = 3
    """Anything shorter is more often a unit, a mark or a fragment than a word."""
    defining_words: frozenset[str] = frozenset()
    """Nouns that belong to the jargon of definitions ("a kind of") and say nothing of the word defined."""

    def lower(self, text: str) -> str:
        lowered = unicodedata.normalize("NFC", text).replace("İ", "i").lower()
        return lowered.replace("ё", "е").replace(STRESS_MARK, "")

    def words(self, text: str) -> list[str]:
        """The words of `tokens`, without the cost of their spans."""
        return self.word_pattern.findall(self.lower(text))

    def tokens(self, text: str) -> list[TextToken]:
        return [TextToken(self.lower(match[0]), *match.span()) for match in self.word_pattern.finditer(text)]

    def stems(self, words: Sequence[str]) -> list[str]:
        return self._stemmer.stemWords(words) if self.snowball else list(words)

    def lemma(self, word: str) -> str:
        """What all forms of a word share: its dictionary form or, with no morphology at hand, its stem."""
        return self.stems([word])[0]

    def forms(self, word: str) -> list[str]:
        """Every form of the word, if the language's morphology knows it."""
        return []

    def root(self, word: str) -> str:
        """What the forms of a word share, found without morphology."""
        return self.stems([word])[0]

    def headword(self, word: str) -> str:
        """The word as a dictionary would print it, as far as that is known."""
        return word

    def base_form(self, word: str) -> str:
        """The key under which a word is filed in a dictionary."""
        return self.lemma(word)

    def base_forms(self, word: str) -> tuple[str, ...]:
        """Every key under which a word of a text may be filed, likeliest first."""
        return (self.base_form(word),)

    def part_of_speech(self, word: str) -> PartOfSpeech:
        return PartOfSpeech.NUMERAL if word.isdigit() else PartOfSpeech.UNKNOWN

    def is_known(self, word: str) -> bool:
        """Whether this is a word of the language. With no word list, anything spelt in letters is."""
        return word.isalpha()

    @cached_property
    def _stemmer(self) -> Stemmer.Stemmer:
        # Callers pass distinct words, so the stemmer's own cache would only cost time.
        return Stemmer.Stemmer(self.snowball, 0)
