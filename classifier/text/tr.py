"""Turkish: dotted and dotless i, Snowball stems, and akana's morphology behind lists of function words."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from classifier.text.language import Language, PartOfSpeech

# The ending of a proper name follows an apostrophe (Ankara'da) and is no word of its own.
WORD = re.compile(r"[^\W_]+(?:['’\u0300-\u036f]+[^\W_]+)*")
CASING = str.maketrans({"I": "ı", "İ": "i", "’": "'"})

# Out of context the analyser prefers a rare homonym of many of these: «ben» a mole, «ama» blind.
CLOSED_CLASSES = {
    PartOfSpeech.PRONOUN: "ben beni bana bende benden benim sen seni sana sende senden senin o onu ona onda "
    "ondan onun biz bizi bize bizde bizden bizim siz sizi size sizde sizden sizin onlar onları onlara "
    "onlardan onların bu bunu buna bunda bundan bunun bunlar bunları bunların şu şunu şuna şunun kendi "
    "kendisi kendine kendini kim kimi kime kimse ne neyi neye hangi herkes hepsi biri birisi bazı her şey",
    PartOfSpeech.ADPOSITION: "ait beri boyunca dair değin dek diye dolayı gibi göre için ile itibaren kadar "
    "karşı karşın önce ötürü rağmen sonra üzere",
    PartOfSpeech.CONJUNCTION: "ama ancak çünkü da de eğer fakat gerçi halbuki hatta hem ise ki lakin madem "
    "meğer oysa ve veya veyahut ya yahut yani yoksa zira",
    PartOfSpeech.PARTICLE: "acaba bile dahi değil işte mı mi mu mü mıdır midir mudur müdür",
    PartOfSpeech.ADVERB: "artık aslında belki böyle çok daha elbette en gene hala hemen henüz hep hiç nasıl "
    "neden niçin niye öyle pek sadece şimdi şöyle yine zaten",
    PartOfSpeech.NUMERAL: "bir iki üç dört beş altı yedi sekiz dokuz on bin milyon milyar",
}
CLASS_OF = {word: part for part, words in CLOSED_CLASSES.items() for word in words.split()}
MEANINGFUL = {"değil", "hiç", "çok"} | set(CLOSED_CLASSES[PartOfSpeech.NUMERAL].split()) - {"bir"}
PART_OF_TAG = {
    "Noun": PartOfSpeech.NOUN,
    "Adj": PartOfSpeech.ADJECTIVE,
    "Verb": PartOfSpeech.VERB,
    "Adv": PartOfSpeech.ADVERB,
    "Pron": PartOfSpeech.PRONOUN,
    "Det": PartOfSpeech.PRONOUN,
    "Num": PartOfSpeech.NUMERAL,
    "Postp": PartOfSpeech.ADPOSITION,
    "Conj": PartOfSpeech.CONJUNCTION,
    "Q": PartOfSpeech.PARTICLE,
    "Interj": PartOfSpeech.INTERJECTION,
}
CACHED_WORDS = 200_000
LONGEST_WORD = 70


@cache
def morphology() -> Any:
    """None on Intel Macs and ARM Linux, for which akana has no wheels. Stems then stand for roots."""
    return import_module("akana").Morphology() if find_spec("akana") else None


@lru_cache(CACHED_WORDS)
def reading(word: str) -> tuple[str, PartOfSpeech] | None:
    """The likeliest root and part of speech of a word that the analyser knows."""
    if word in CLASS_OF:
        return word, CLASS_OF[word]
    if "'" in word:
        return word.partition("'")[0], PartOfSpeech.NOUN
    parses = (
        morphology().analyze(word) if morphology() and word.isalpha() and len(word) <= LONGEST_WORD else []
    )
    if not parses:
        return None
    best = parses[0]
    if best["morphemes"][-1:] == ["Ly"]:
        return best["root"], PartOfSpeech.ADVERB
    return best["root"], PART_OF_TAG.get(best["primary_pos"], PartOfSpeech.UNKNOWN)


class Turkish(Language):
    code = "tr"
    snowball = "turkish"
    word_pattern = WORD
    has_word_list = find_spec("akana") is not None
    stop_words = frozenset(CLASS_OF.keys() - MEANINGFUL)

    def lower(self, text: str) -> str:
        return unicodedata.normalize("NFC", text).translate(CASING).lower()

    def lemma(self, word: str) -> str:
        return found[0] if (found := reading(word)) else super().lemma(word)

    def part_of_speech(self, word: str) -> PartOfSpeech:
        return found[1] if (found := reading(word)) else super().part_of_speech(word)

    def is_known(self, word: str) -> bool:
        return reading(word) is not None if self.has_word_list else super().is_known(word)


LANGUAGE = Turkish()
