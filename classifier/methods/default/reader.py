"""From strings to the two forms in which texts are compared."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from classifier.methods.base import Context, State
from classifier.methods.default.features import count_features
from classifier.methods.default.vocabulary import Encoded, FeatureTable
from classifier.methods.default.words import ReadTexts, read, split
from classifier.text import get_language
from classifier.text.compounds import parts_among
from classifier.words.rewriter import Rewriter


@dataclass
class FeatureReader:
    language: str
    rewriter: Rewriter
    vocabulary: FeatureTable
    parts: dict[str, int]
    """Of compound words, in a language that has them."""

    @classmethod
    def learn(cls, examples: list[str], descriptions: list[str], context: Context) -> tuple[Self, Encoded]:
        rewriter = Rewriter.of(context.dictionaries, context.language, examples, descriptions)
        language, texts = get_language(context.language), examples + descriptions
        words = Counter(split(" ".join(texts), language) if language.joints else ())
        parts = parts_among(words, language.joints)
        reading = _read(texts, context.language, rewriter, parts)
        counts = count_features(reading)
        vocabulary = FeatureTable.of(counts)
        return cls(context.language, rewriter, vocabulary, parts), vocabulary.encode(reading, counts)

    def read(self, texts: Sequence[str]) -> Encoded:
        reading = _read(texts, self.language, self.rewriter, self.parts)
        return self.vocabulary.encode(reading, count_features(reading))

    def state(self) -> State:
        return {
            "rewriter": self.rewriter.state(),
            "vocabulary": self.vocabulary._asdict(),
            "parts": list(self.parts.items()),
        }

    @classmethod
    def restored(cls, state: State, language: str) -> Self:
        return cls(
            language,
            Rewriter.restored(state["rewriter"], language),
            FeatureTable(**state["vocabulary"]),
            dict(state.get("parts", ())),
        )


def _read(texts: Sequence[str], language: str, rewriter: Rewriter, parts: dict[str, int]) -> ReadTexts:
    return read(
        [rewriter.rewrite(text) for text in texts] if rewriter else texts, get_language(language), parts
    )
