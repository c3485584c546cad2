"""Words and phrases, numbered, and found in a text in any of their forms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from classifier.text.language import Language

CACHED_WORDS = 300_000


class TermSpan(NamedTuple):
    """A term at `words[start:end]`."""

    term: int
    start: int
    end: int


@lru_cache(CACHED_WORDS)
def base_form(language: Language, word: str) -> str:
    return language.base_form(word)


@lru_cache(CACHED_WORDS)
def base_forms(language: Language, word: str) -> tuple[str, ...]:
    return language.base_forms(word)


class TermIndex:
    """A term's key is the base forms of its words, joined by spaces."""

    def __init__(self, language: Language, keys: Iterable[str] = ()) -> None:
        self.language = language
        self.keys: list[str] = []
        self.number: dict[str, int] = {}
        self._beginnings: set[str] = set()
        self._first_words: set[str] = set()
        for key in keys:
            self.add(key)

    def __len__(self) -> int:
        return len(self.keys)

    def key_of(self, spelling: str) -> str:
        return " ".join([base_form(self.language, word) for word in self.language.words(spelling)])

    def add(self, key: str) -> int:
        if key not in self.number:
            self.number[key] = len(self.keys)
            self.keys.append(key)
            self._first_words.add(key.partition(" ")[0])
            beginning = key
            while beginning := beginning.rpartition(" ")[0]:
                self._beginnings.add(beginning)
        return self.number[key]

    def look_up(self, spelling: str) -> int | None:
        """The term that the whole spelling is a form of."""
        words = self.language.words(spelling)
        return next((match.term for match in self.starting_at(words, 0) if match.end == len(words)), None)

    def starting_at(self, words: Sequence[str], start: int) -> Iterator[TermSpan]:
        """Shorter terms first; of one length, the likelier reading first."""
        beginnings = [""]
        for end in range(start + 1, len(words) + 1):
            keys = [head + form for head in beginnings for form in base_forms(self.language, words[end - 1])]
            yield from (TermSpan(self.number[key], start, end) for key in keys if key in self.number)
            beginnings = [key + " " for key in keys if key in self._beginnings]
            if not beginnings:
                return

    def phrase_starts(self, words: Sequence[str]) -> list[int]:
        """Where a term of several words may begin."""
        if not self._beginnings:
            return []
        apart, language = self._beginnings.isdisjoint, self.language
        return [start for start, word in enumerate(words) if not apart(base_forms(language, word))]

    def find(
        self, words: Sequence[str], wanted: Callable[[int], bool] = lambda term: True
    ) -> Iterator[TermSpan]:
        """The wanted terms from left to right, without overlaps; the longest wins."""
        resume = 0
        for start, word in enumerate(words):
            if start >= resume and not self._first_words.isdisjoint(base_forms(self.language, word)):
                found = (match for match in self.starting_at(words, start) if wanted(match.term))
                if longest := max(found, key=lambda match: match.end, default=None):
                    yield longest
                    resume = longest.end
