"""Sources of evidence beside spelling. Each proposes codes and gives the reranker named signals."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import ClassVar, NamedTuple, Self

import numpy as np

from classifier.examples import TrainingSet
from classifier.methods.base import Context, State
from classifier.methods.default.vocabulary import Encoded

SOURCES = {"code_parts": "classifier.methods.default.code_parts:CodeParts"}
"""Each source's name, and its class as `module:Class`, which is imported only when it is used."""


class Batch(NamedTuple):
    """Texts as they are written, and as the first stage has read them."""

    texts: Sequence[str]
    encoded: Encoded

    def part(self, span: slice) -> "Batch":
        return Batch(self.texts[span], self.encoded.part(span))

    def take(self, rows: np.ndarray) -> "Batch":
        return Batch([self.texts[row] for row in rows], self.encoded.take(rows))


class EvidenceSource(ABC):
    signals: ClassVar[tuple[str, ...]]
    """Names that no other source uses. A signal whose meaning changes needs a new one."""

    @classmethod
    @abstractmethod
    def learn(cls, data: TrainingSet, context: Context, batch: Batch) -> Self | None:
        """None if it has nothing to say of this data. The batch holds the data's texts."""

    def without(self, rows: np.ndarray) -> Self:
        """As if it had not seen the labels of these training texts. Override it if it learns from labels."""
        return self

    def propose(self, batch: Batch) -> np.ndarray:
        """A fixed number of codes for each text, by position, padded with -1."""
        return np.zeros((len(batch.texts), 0), int)

    @abstractmethod
    def measure(self, batch: Batch, codes: np.ndarray) -> np.ndarray:
        """Texts by candidates by signals, for all the candidates, whoever proposed them."""

    @abstractmethod
    def state(self) -> State: ...

    @classmethod
    @abstractmethod
    def restored(cls, state: State, context: Context) -> Self | None:
        """None if it cannot work here; the reranker then does without its signals."""


def learned_sources(data: TrainingSet, context: Context, batch: Batch) -> dict[str, EvidenceSource]:
    found = {name: resolve_name(path).learn(data, context, batch) for name, path in SOURCES.items()}
    return {name: source for name, source in found.items() if source}


def restored_sources(states: State, context: Context) -> dict[str, EvidenceSource]:
    found = {
        name: resolve_name(SOURCES[name]).restored(states[name], context)
        for name in states
        if name in SOURCES
    }
    return {name: source for name, source in found.items() if source}
