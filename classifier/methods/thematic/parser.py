"""A text's thematic core and the satellites of each core word: levels 1 to 3 of its tree."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from classifier.text.language import TextToken
from classifier.words.roles import WordRole, analysed
from classifier.words.terms import base_forms
from classifier.words.vocabulary import TermVocabulary

PARENTHESES = re.compile(r"\([^()]*\)|（[^（）]*）")
PAUSE = re.compile(r"[,;:.，；。、]")
MOST_CHARACTERS = 2000
MOST_WORDS = 64
NOUNS = (WordRole.SUBJECT, WordRole.NOUN, WordRole.OBLIQUE)
LINKING = (WordRole.PREPOSITION, WordRole.CONJUNCTION)


class Word(NamedTuple):
    key: str
    start: int
    end: int


class Element(NamedTuple):
    """A core word, and its satellites under each plausible parse."""

    head: Word
    variants: list[tuple[Word, ...]]


class Unit(NamedTuple):
    """A word or a dictionary's phrase, in each of its readings."""

    role: WordRole
    readings: list[Word]
    follows_pause: bool


@dataclass
class Phrase:
    head: Unit
    before: list[Unit] = field(default_factory=list)
    after: list[Unit] = field(default_factory=list)
    is_coordinated: bool = False
    """Joined to the phrase before it, as «детали» is in «узлы и детали»."""


def parse(text: str, vocabulary: TermVocabulary, related: Container[str] | None = None) -> list[Element]:
    """For a new text, `related` holds the new words that share a root with a known one.

    It is None for an example, all of whose words become known by being there.
    """
    text = text[:MOST_CHARACTERS]
    outside = PARENTHESES.sub(lambda clause: " " * len(clause[0]), text)
    tokens = (vocabulary.language.tokens(outside) or vocabulary.language.tokens(text))[:MOST_WORDS]
    units = list(_units(text, tokens, vocabulary, related))
    is_russian = vocabulary.language.code == "ru"
    phrases = _phrases(units) if is_russian else _single_phrase(units)
    if not phrases:
        phrases = _led_by_first_word(units, tokens, vocabulary)
    return [Element(phrase.head.readings[0], _variants(phrases, at)) for at, phrase in enumerate(phrases)]


def _units(
    text: str, tokens: list[TextToken], vocabulary: TermVocabulary, related: Container[str] | None
) -> Iterator[Unit]:
    language, glossary = vocabulary.language, vocabulary.glossary
    marked = {match.start: match for match in vocabulary.marked([token.word for token in tokens])}
    resume = last_end = 0
    for place, (word, start, end) in enumerate(tokens):
        if place < resume:
            continue
        role, keys, is_known = analysed(language, word)
        if match := marked.get(place):
            resume, end = match.end, tokens[match.end - 1].end
            if match.term in glossary.stop_words:
                continue
            roles = (analysed(language, token.word).role for token in tokens[place:resume])
            role = next((role for role in roles if role in NOUNS), WordRole.NOUN)
            keys = (glossary.terms.keys[match.term],)
        elif not is_known and related is not None and role not in LINKING:
            listed = [key for key in base_forms(language, word) if vocabulary.get(key) is not None]
            keys = tuple(listed or [key for key in keys if key in related])[:1]
            role = role if keys else WordRole.NONE
        if role != WordRole.NONE:
            yield Unit(
                role, [Word(key, start, end) for key in keys], bool(PAUSE.search(text, last_end, start))
            )
            last_end = end


def _phrases(units: list[Unit]) -> list[Phrase]:
    """Each nominative noun opens a phrase. Modifiers between a comma or «и» and such a noun are its own."""
    phrases: list[Phrase] = []
    waiting: list[Unit] = []
    is_governed = is_joined = last_noun_led = False
    for unit in units:
        if unit.follows_pause or unit.role in LINKING:
            if phrases:
                phrases[-1].after += waiting
                waiting = []
            is_joined = unit.role != WordRole.PREPOSITION
            is_governed = not is_joined or (is_governed and not unit.follows_pause)
        if unit.role in LINKING:
            continue
        is_coordinated = is_joined and last_noun_led
        may_lead = unit.role == WordRole.SUBJECT or (
            unit.role == WordRole.NOUN and (is_coordinated or not phrases)
        )
        if may_lead and not is_governed:
            phrases.append(Phrase(unit, waiting, is_coordinated=is_coordinated))
            waiting, is_joined, last_noun_led = [], False, True
        elif phrases and (unit.role in NOUNS or not is_joined):
            phrases[-1].after += [*waiting, unit]
            waiting, is_joined, last_noun_led = [], False, last_noun_led and unit.role not in NOUNS
        else:
            waiting.append(unit)
    if phrases:
        phrases[-1].after += waiting
    return phrases


def _single_phrase(units: list[Unit]) -> list[Phrase]:
    """Without cases to go by: English, Turkish and Chinese put the head last, so the core is the noun that
    ends the first run of nouns, and every other word is its satellite."""
    for unit, following in zip(units, [*units[1:], None], strict=False):
        if unit.role == WordRole.NOUN and not (
            following and following.role == WordRole.NOUN and not following.follows_pause
        ):
            return [
                Phrase(
                    unit, after=[other for other in units if other is not unit and other.role not in LINKING]
                )
            ]
    return []


def _led_by_first_word(
    units: list[Unit], tokens: list[TextToken], vocabulary: TermVocabulary
) -> list[Phrase]:
    language = vocabulary.language
    words = [unit for unit in units if unit.role not in LINKING]
    ignored = {
        place for match in vocabulary.marked([token.word for token in tokens]) for place in range(*match[1:])
    }
    for place, (word, start, end) in enumerate(tokens):
        if words and words[0].readings[0].start <= start:
            break
        if word not in language.stop_words and place not in ignored:
            words.insert(0, Unit(WordRole.NOUN, [Word(base_forms(language, word)[0], start, end)], False))
    return [Phrase(words[0], after=words[1:])] if words else []


def _variants(phrases: list[Phrase], at: int) -> list[tuple[Word, ...]]:
    """Its own satellites; those that it may share with coordinated phrases; and either read as homonyms."""
    first = last = at
    while phrases[first].is_coordinated:
        first -= 1
    while last + 1 < len(phrases) and phrases[last + 1].is_coordinated:
        last += 1
    own = phrases[at].before + phrases[at].after
    shared = (phrases[first].before if first < at else []) + own + (phrases[last].after if last > at else [])
    variants = (
        tuple({unit.readings[reading].key: unit.readings[reading] for unit in units}.values())
        for units in (own, shared)
        for reading in (0, -1)
    )
    return list(dict.fromkeys(variants))
