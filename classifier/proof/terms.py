"""The terms on which a file's names may be `auto`, and the files whose terms a model carries."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Self

import numpy as np

from classifier.known import digests_of, positions_of


class Resemblance(StrEnum):
    """Of a file's names to the labelled ones."""

    ALIKE = "alike"
    UNCLEAR = "unclear"
    UNLIKE = "unlike"


class Proof(NamedTuple):
    resemblance: str = Resemblance.UNCLEAR
    refuted: bool = False
    """Spot checks found too many errors among the names that held-out labels vouched for."""
    granted: float | None = None
    """The confidence from which spot checks have proven the target."""

    @property
    def trusts_labels(self) -> bool:
        return self.resemblance != Resemblance.UNLIKE and not self.refuted

    def threshold(self, held_out: float | None) -> float | None:
        """The file's own, given the one that held-out labels prove."""
        return min(filter(None, [self.granted, held_out if self.trusts_labels else None]), default=None)


class Proofs(NamedTuple):
    """One for each text of a batch."""

    distinct: Sequence[Proof]
    positions: np.ndarray

    @classmethod
    def of(cls, proofs: Iterable[Proof]) -> Self:
        place: dict[Proof, int] = {}
        positions = [place.setdefault(proof, len(place)) for proof in proofs]
        return cls(list(place), np.array(positions, int))

    @property
    def trusted(self) -> np.ndarray:
        return np.array([proof.trusts_labels for proof in self.distinct])[self.positions]

    @property
    def unclear(self) -> np.ndarray:
        return np.array([proof.resemblance == Resemblance.UNCLEAR for proof in self.distinct])[self.positions]

    @property
    def granted(self) -> np.ndarray:
        return np.array([proof.granted or np.inf for proof in self.distinct])[self.positions]


class ProvenFiles(NamedTuple):
    """The names of a project's files. Each keeps its file's proof, in whatever batch it comes."""

    digests: np.ndarray = digests_of([])
    positions: np.ndarray = np.zeros(0, np.int32)
    proofs: list[Proof] = []

    @classmethod
    def of(cls, folded: Iterable[str], proofs: Iterable[Proof]) -> Self:
        digests, first = np.unique(digests_of(folded), return_index=True)
        distinct, positions = Proofs.of(proofs)
        return cls(digests, positions[first].astype(np.int32), list(distinct))

    @classmethod
    def restored(cls, state: dict[str, Any]) -> Self:
        files = cls(**state)
        return files._replace(proofs=[Proof(*each) for each in files.proofs])

    def find(self, digests: np.ndarray) -> np.ndarray:
        """Each name's place in `proofs`, or -1."""
        return positions_of(digests, self.digests, self.positions)
