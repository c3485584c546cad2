"""A language that is read by its row in the table."""

import re
import unicodedata
from collections.abc import Sequence

from classifier.text.language import Language
from classifier.text.table import Traits

# Latin and Greek accents, and the vowel points of Hebrew and Arabic, which people often leave out.
OPTIONAL_MARKS = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+|[\u0301\u05b0-\u05c7\u064b-\u065f]")
# Indic scripts write vowels as marks, which `\w` does not count as parts of a word.
VOWEL_SIGNS = "\u0900-\u0963\u0b82-\u0bd7"


class TabledLanguage(Language):
    def __init__(self, code: str, traits: Traits) -> None:
        self.code, self.snowball = code, traits.snowball
        self.joints, self.catch_all = traits.joints, traits.catch_all
        self.adjective = re.compile(f"...(?:{traits.adjectives})$") if traits.adjectives else None
        self.stop_words = frozenset(traits.function_words.split())
        self.excluders = frozenset(traits.excluders.split())
        self.respellings = [(re.compile(pattern), new) for pattern, new in traits.respellings]
        self.endings = dict(traits.endings)
        self.ending = re.compile(f"(?:{'|'.join(self.endings)})$")
        if re.search(f"[{VOWEL_SIGNS}]", traits.name):
            self.marks = VOWEL_SIGNS
            self.word_pattern = re.compile(rf"(?:[^\W_]|[{VOWEL_SIGNS}])+")

    def lower(self, text: str) -> str:
        bare = OPTIONAL_MARKS.sub("", unicodedata.normalize("NFD", text.casefold()))
        text = unicodedata.normalize("NFC", bare)
        for pattern, new in self.respellings:
            text = pattern.sub(new, text)
        return text

    def stems(self, words: Sequence[str]) -> list[str]:
        if self.endings:
            words = [self.ending.sub(lambda found: self.endings[found[0]], word) for word in words]
        return super().stems(words)
