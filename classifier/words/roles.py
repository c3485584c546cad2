"""What part a word can play in a name: Russian by its morphology, other languages by part of speech."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from classifier.text import ru
from classifier.text.language import Language, PartOfSpeech
from classifier.words.terms import base_form

NEGATIONS = frozenset({"не", "без", "not", "non", "no", "without", "except", "değil", "不", "没", "无"})
LEAST_LIKELY_HOMONYM = 0.15
"""Of the likeliest reading's likelihood."""


class WordRole(Enum):
    SUBJECT = auto()
    """A noun that can only be nominative (or accusative, which looks the same)."""
    NOUN = auto()
    """A noun that may be nominative or not: «машины»."""
    OBLIQUE = auto()
    MODIFIER = auto()
    """An adjective, a participle, a numeral, a negation or a foreign word."""
    PREPOSITION = auto()
    CONJUNCTION = auto()
    NONE = auto()


class Analysis(NamedTuple):
    role: WordRole
    keys: tuple[str, ...] = ()
    """The word's base form, and then that of a plausible homonym."""
    is_known: bool = True


ROLE_OF_PART = {
    PartOfSpeech.NOUN: WordRole.NOUN,
    PartOfSpeech.ADPOSITION: WordRole.PREPOSITION,
    PartOfSpeech.CONJUNCTION: WordRole.CONJUNCTION,
    **dict.fromkeys(
        (PartOfSpeech.ADJECTIVE, PartOfSpeech.NUMERAL, PartOfSpeech.VERB, PartOfSpeech.UNKNOWN),
        WordRole.MODIFIER,
    ),
}


@lru_cache(200_000)
def analysed(language: Language, word: str) -> Analysis:
    key = base_form(language, word)
    if word in NEGATIONS:
        return Analysis(WordRole.MODIFIER, (key,))
    is_russian = language is ru.LANGUAGE and word.isalpha() and not word.isascii()
    if is_russian and word not in language.stop_words and len(word) > ru.LETTERS_IN_ABBREVIATION:
        return _russian(word)
    part = language.part_of_speech(word)
    role = ROLE_OF_PART.get(part, WordRole.NONE)
    if role not in (WordRole.PREPOSITION, WordRole.CONJUNCTION) and word in language.stop_words:
        return Analysis(WordRole.NONE)
    if role == WordRole.NOUN and len(word) < language.shortest_word:
        role = WordRole.MODIFIER
    return Analysis(role, (key,), word.isdigit() or language.is_known(word))


def _russian(word: str) -> Analysis:
    language = ru.LANGUAGE
    readings = ru.readings(word)
    role = ROLE_OF_PART.get(readings[0].part, WordRole.NONE)
    if role in (WordRole.PREPOSITION, WordRole.CONJUNCTION):
        return Analysis(role)
    # The likelihoods come from prose. In names «стали» is steel, not a verb, and no word is a surname.
    nominal = [r for r in readings if r.part in (PartOfSpeech.NOUN, PartOfSpeech.ADJECTIVE)]
    nominal = [r for r in nominal if r.grammemes.isdisjoint({"Surn", "Name", "Patr"})] or nominal
    is_known = language.is_known(word)
    # «Ударно-вращательный» opens with what looks like an adverb or a short adjective.
    if not nominal or (role == WordRole.NONE and nominal[0].part != PartOfSpeech.NOUN):
        return Analysis(role, (base_form(language, word),), is_known)
    best = nominal[0]
    plausible = [r for r in nominal if r.likelihood >= LEAST_LIKELY_HOMONYM * best.likelihood]
    keys = [base_form(language, r.lemma) for r in plausible] if is_known else [base_form(language, word)]
    return Analysis(_role_of(best, nominal), tuple(dict.fromkeys(keys))[:2], is_known)


def _role_of(best: ru.Reading, readings: list[ru.Reading]) -> WordRole:
    if best.part != PartOfSpeech.NOUN:
        return WordRole.MODIFIER
    forms = [r.grammemes for r in readings if r.lemma == best.lemma and r.part == PartOfSpeech.NOUN]
    if not any("nomn" in form for form in forms):
        return WordRole.OBLIQUE
    return WordRole.SUBJECT if all("nomn" in form or "accs" in form for form in forms) else WordRole.NOUN


def meaningful_lemma(language: Language, word: str) -> tuple[str, ...]:
    """The word's likeliest key, or nothing for a word that has no place in a text's tree."""
    role, keys, _ = analysed(language, word)
    return () if role in (WordRole.NONE, WordRole.PREPOSITION, WordRole.CONJUNCTION) else keys[:1]
