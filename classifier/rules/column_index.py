"""Which of many conditions a cell meets, at a cost that does not grow with their number."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Generic, TypeVar

from classifier.rules.ranges import Quantity, cell_quantity, range_in
from classifier.rules.rule import BETWEEN, HAS, IS, Condition
from classifier.text.identity import fold
from classifier.text.language import Language

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

Met = frozenset[int]
"""Conditions, by number, whose plain test holds."""
NOTHING: Met = frozenset()
NO_WORDS: frozenset[str] = frozenset()
REMEMBERED = 200_000
WITH_DECIMAL_POINT = ("en", "zh", "hi", "ta", "ne", "ga")


class Memo(dict[Key, Value], Generic[Key, Value]):
    """A function's results, looked up at a dict's speed. It forgets when it is full."""

    def __init__(self, work: Callable[[Key], Value]) -> None:
        self.work = work

    def __missing__(self, key: Key) -> Value:
        if len(self) > REMEMBERED:
            self.clear()
        self[key] = value = self.work(key)
        return value


class ColumnIndex:
    """The conditions on one column. `forms` are those of the words that the language can inflect."""

    def __init__(
        self, conditions: Mapping[int, Condition], language: Language, forms: Mapping[str, Sequence[str]]
    ) -> None:
        self.language, self.decimal_comma = language, language.code not in WITH_DECIMAL_POINT
        self.equal: dict[str, set[int]] = defaultdict(set)
        self.ranges: list[tuple[Quantity, Quantity, int]] = []
        # Each set of words that must all be there, filed under one of them.
        self.phrases: dict[str, list[tuple[frozenset[str], int]]] = defaultdict(list)
        starts = []
        for number, condition in conditions.items():
            for part in condition.alternatives or [""]:
                if condition.plain_test == HAS:
                    words = frozenset(words_in(part, language))
                    self.phrases[max(words, key=len, default="")].append((words, number))
                elif condition.plain_test == IS:
                    self.equal[fold(part)].add(number)
                elif condition.plain_test == BETWEEN:
                    self.ranges.append((*range_in(part, self.decimal_comma), number))
                else:
                    starts.append((fold(part), number))
        self.shortest = min((len(start) for start, _ in starts), default=0)
        self.starts: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for start, number in starts:
            self.starts[start[: self.shortest]].append((start, number))
        self.ends = sorted({end for low, high, _ in self.ranges for end in (low, high)})
        self.by_form: dict[str, set[str]] = defaultdict(set)
        self.by_stem: dict[str, set[str]] = defaultdict(set)
        for word in {word for filed in self.phrases.values() for words, _ in filed for word in words}:
            for form in forms.get(word, ()):
                self.by_form[form].add(word)
            if not forms.get(word):
                self.by_stem[language.root(word)].add(word)
        self._wanted_in, self._phrases_met = Memo(self._find_wanted), Memo(self._find_phrases)
        self._ranges_met = Memo(self._find_ranges)

    def met_by(self, folded: str) -> Met:
        met = NOTHING
        if self.phrases:
            met = self._phrases_met[frozenset(map(self._wanted_in.__getitem__, folded.split()))]
        if folded in self.equal:
            met |= self.equal[folded]
        if self.starts and (near := self.starts.get(folded[: self.shortest])):
            met |= {number for start, number in near if folded.startswith(start)}
        if self.ranges and (found := cell_quantity(folded, self.decimal_comma)):
            met |= self._ranges_met[bisect_left(self.ends, found), bisect_right(self.ends, found)]
        return met

    def _find_wanted(self, piece: str) -> frozenset[str]:
        """The rules' words of which a piece of text between spaces holds a form."""
        wanted: set[str] = set()
        for word in self.language.words(piece):
            wanted.update(self.by_form.get(word, ()))
            if self.by_stem:
                wanted.update(self.by_stem.get(self.language.root(word), ()))
        return frozenset(wanted) if wanted else NO_WORDS

    def _find_phrases(self, pieces: frozenset[frozenset[str]]) -> Met:
        found = NO_WORDS.union(*pieces)
        return frozenset(
            [number for word in found for words, number in self.phrases.get(word, ()) if words <= found]
        )

    def _find_ranges(self, place: tuple[int, int]) -> Met:
        """For any quantity that has these places among the ends."""
        first_not_below, first_above = place
        if first_above == 0 or first_not_below == len(self.ends):
            return NOTHING
        below, above = self.ends[first_above - 1], self.ends[first_not_below]
        return frozenset(number for low, high, number in self.ranges if low <= below and above <= high)


def words_in(value: str, language: Language) -> list[str]:
    return language.words(fold(value))
