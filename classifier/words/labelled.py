"""Labelled texts, arranged for finding words that stand in for each other."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from classifier.examples import Example, TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.words.glossary import Glossary
from classifier.words.vocabulary import TermVocabulary

PIECES_OF_EVIDENCE = 3


class Pair(NamedTuple):
    """Two wordings of what may be one thing, and the texts that have each."""

    word: str
    other: str
    strength: float
    rows: Sequence[int]
    other_rows: Sequence[int]


class TextPair(NamedTuple):
    """Two texts with one code, each with one of the wordings."""

    code: str
    text: str
    other_text: str


class LabelledTexts:
    def __init__(self, examples: Iterable[Example], glossary: Glossary) -> None:
        examples = list(examples)
        self.hierarchy = Hierarchy.flat(example.code for example in examples)
        self.data = TrainingSet.of(examples, self.hierarchy)
        self.codes: list[int] = self.data.commonest().tolist() if len(self.data) else []
        self.vocabulary = TermVocabulary(glossary)
        self.language = self.vocabulary.language

    def evidence(self, pair: Pair) -> list[TextPair]:
        """The most alike pairs of texts, from different codes."""
        texts, words = self.data.texts, self.language.words
        others = defaultdict(list)
        for row in pair.other_rows:
            others[self.codes[row]].append(row)
        first_of_code = {self.codes[row]: row for row in reversed(pair.rows)}
        found = []
        for code in first_of_code.keys() & others.keys():
            own = set(words(texts[first_of_code[code]]))
            likeness, row = max((_overlap(own, set(words(texts[row]))), row) for row in others[code])
            found.append(
                (likeness, TextPair(self.hierarchy.codes[code], texts[first_of_code[code]], texts[row]))
            )
        return [evidence for _, evidence in sorted(found, reverse=True)[:PIECES_OF_EVIDENCE]]


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / len(one | other)
