"""Russian: pymorphy3's morphology and Snowball stems. The Latin words among them are read as English."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from classifier.text import en
from classifier.text.language import Language, PartOfSpeech

STOP_WORDS = (
    "а бы был была были было быть в вам вас во вот все вы где да для до его ее ей ему если еще же за и из "
    "или им их к как ко когда который ли либо мне мы на над нам нас но о об он она они оно от по под при "
    "про с со так также там те тем то того том тот ты у уже чем что чтобы эта эти это этого этой этом этот я"
)
DEFINING_WORDS = (
    "вид глагол действие значение имя название предмет прилагательное разновидность род свойство слово "
    "существительное тип форма"
)
PARTS = {
    PartOfSpeech.NOUN: "NOUN",
    PartOfSpeech.ADJECTIVE: "ADJF ADJS COMP PRTF PRTS",
    PartOfSpeech.VERB: "VERB INFN GRND",
    PartOfSpeech.ADVERB: "ADVB PRED",
    PartOfSpeech.PRONOUN: "NPRO",
    PartOfSpeech.NUMERAL: "NUMR",
    PartOfSpeech.ADPOSITION: "PREP",
    PartOfSpeech.CONJUNCTION: "CONJ",
    PartOfSpeech.PARTICLE: "PRCL",
    PartOfSpeech.INTERJECTION: "INTJ",
}
PART_OF_TAG = {tag: part for part, tags in PARTS.items() for tag in tags.split()}
CACHED_WORDS = 100_000
LETTERS_IN_ABBREVIATION = 2
"""Words this short are taken as written: the analyzer would read the «ш» of «ш/к» as «широта»."""


class Reading(NamedTuple):
    """One way to parse a word form."""

    lemma: str
    part: PartOfSpeech
    grammemes: frozenset[str]
    """OpenCorpora's names, such as `nomn` and `plur`."""
    likelihood: float


@cache
def analyzer() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


@lru_cache(CACHED_WORDS)
def readings(word: str) -> tuple[Reading, ...]:
    """Every parse of a Cyrillic word, likeliest first; one that is not in the dictionary is guessed."""
    return tuple(
        Reading(
            parse.normal_form.replace("ё", "е"),
            PART_OF_TAG.get(parse.tag.POS, PartOfSpeech.UNKNOWN),
            parse.tag.grammemes,
            parse.score,
        )
        for parse in analyzer().parse(word)
    )


class Russian(Language):
    code = "ru"
    snowball = "russian"
    has_word_list = True
    stop_words = frozenset(STOP_WORDS.split()) | en.LANGUAGE.stop_words
    defining_words = frozenset(DEFINING_WORDS.split())

    def stems(self, words: Sequence[str]) -> list[str]:
        # Each stemmer leaves the other's alphabet alone.
        return en.LANGUAGE.stems(super().stems(words))

    def lemma(self, word: str) -> str:
        if not word.isalpha():
            return word
        return en.LANGUAGE.lemma(word) if word.isascii() else readings(word)[0].lemma

    def forms(self, word: str) -> list[str]:
        if word.isascii():
            return []
        if len(word) <= LETTERS_IN_ABBREVIATION:
            return [word]
        parses = analyzer().parse(word) if self.is_known(word) else []
        # A dictionary form stands for itself: «банка» does not ask for «банк».
        meant = [parse for parse in parses if self.lower(parse.normal_form) == word] or parses
        paradigms = {(parse.normal_form, parse.tag.POS): parse for parse in meant}
        return sorted({self.lower(form.word) for parse in paradigms.values() for form in parse.lexeme})

    def root(self, word: str) -> str:
        return super().root(word if word.isascii() else super().root(word))

    def headword(self, word: str) -> str:
        if word.isascii() or len(word) <= LETTERS_IN_ABBREVIATION:
            return word
        return self.base_form(word) if self.is_known(word) else self.lemma(word)

    def base_form(self, word: str) -> str:
        if word.isascii() or not word.isalpha():
            return self.lemma(word)
        if len(word) <= LETTERS_IN_ABBREVIATION:
            return word
        if self.is_known(word):
            lemmas = [reading.lemma for reading in readings(word)]
            return word if word in lemmas else lemmas[0]
        # Guessed lemmas differ from form to form. So do stems («гастрита» gives «гастрит», which gives
        # «гастр») until they are stemmed again. But a stem must not pose as a real word.
        stem = self.root(word)
        return word if self.is_known(stem) else stem

    def base_forms(self, word: str) -> tuple[str, ...]:
        forms = [self.base_form(word)]
        if len(word) > LETTERS_IN_ABBREVIATION and word.isalpha() and not word.isascii():
            forms += [self.base_form(reading.lemma) for reading in readings(word)]
        return tuple(dict.fromkeys(forms))

    def part_of_speech(self, word: str) -> PartOfSpeech:
        if word.isascii() or not word.isalpha():
            return super().part_of_speech(word)
        return readings(word)[0].part

    def is_known(self, word: str) -> bool:
        return analyzer().word_is_known(word)


LANGUAGE = Russian()
