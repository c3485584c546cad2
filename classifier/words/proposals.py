"""Dictionary entries that the labelled texts suggest, for an expert to accept or reject."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from classifier.dictionary import Dictionary, Entry, Kind
from classifier.examples import Example
from classifier.words.abbreviations import likely_abbreviations
from classifier.words.glossary import Glossary
from classifier.words.labelled import LabelledTexts, Pair, TextPair
from classifier.words.synonyms import likely_synonyms


@dataclass(frozen=True)
class FoundEntry:
    kind: Kind
    word: str
    other: str
    """The synonym, or what the abbreviation stands for."""
    strength: float
    """How well the texts support it, from 0 to 1."""
    texts: int
    """How many distinct texts have `word`."""
    evidence: list[TextPair]

    @property
    def entry(self) -> Entry:
        return Entry(self.kind, self.word, (self.other,))


def propose_entries(
    examples: Iterable[Example], language: str, dictionaries: Sequence[Dictionary] = (), limit: int = 50
) -> list[FoundEntry]:
    """Up to `limit` abbreviations and as many synonyms that the dictionaries lack, the best of each first."""
    glossary = Glossary.of(dictionaries, language)
    labelled = LabelledTexts(examples, glossary)
    found = {Kind.ABBREVIATION: likely_abbreviations(labelled), Kind.SYNONYM: likely_synonyms(labelled)}
    return [
        FoundEntry(
            kind, pair.word, pair.other, round(pair.strength, 2), len(pair.rows), labelled.evidence(pair)
        )
        for kind, pairs in found.items()
        for pair in islice((pair for pair in pairs if not _is_listed(pair, glossary)), limit)
    ]


def _is_listed(pair: Pair, glossary: Glossary) -> bool:
    word, other = glossary.terms.look_up(pair.word), glossary.terms.look_up(pair.other)
    return word in glossary.expansions or bool(
        ((glossary.own.one == word) & (glossary.own.other == other)).any()
    )
