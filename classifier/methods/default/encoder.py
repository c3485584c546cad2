"""From strings to the two forms in which texts are compared."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from classifier.methods.base import Context, State
from classifier.methods.default.features import count_features
from classifier.methods.default.vocabulary import Encoded, FeatureTable
from classifier.methods.default.words import ReadTexts, read
from classifier.text import get_language
from classifier.words.rewriter import Rewriter


@dataclass
class Encoder:
    language: str
    rewriter: Rewriter
    vocabulary: FeatureTable

    @classmethod
    def learn(cls, examples: list[str], descriptions: list[str], context: Context) -> tuple[Self, Encoded]:
        rewriter = Rewriter.of(context.dictionaries, context.language, examples, descriptions)
        reading = _read(examples + descriptions, context.language, rewriter)
        counts = count_features(reading)
        vocabulary = FeatureTable.of(counts)
        return cls(context.language, rewriter, vocabulary), vocabulary.encode(reading, counts)

    def encode(self, texts: Sequence[str]) -> Encoded:
        reading = _read(texts, self.language, self.rewriter)
        return self.vocabulary.encode(reading, count_features(reading))

    def state(self) -> State:
        return {"rewriter": self.rewriter.state(), "vocabulary": self.vocabulary._asdict()}

    @classmethod
    def restored(cls, state: State, language: str) -> Self:
        return cls(
            language, Rewriter.restored(state["rewriter"], language), FeatureTable(**state["vocabulary"])
        )


def _read(texts: Sequence[str], language: str, rewriter: Rewriter) -> ReadTexts:
    return read([rewriter.rewrite(text) for text in texts] if rewriter else texts, get_language(language))
