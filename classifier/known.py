"""The labelled texts that a model carries, so that no method need guess them."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import NamedTuple, Self

import numpy as np

from classifier.examples import TrainingSet
from classifier.hierarchy import Hierarchy
from classifier.status import UNLABELLED, TextLabels, Weighted
from classifier.text.identity import fold

TAKEN_BACK = TextLabels(questioned=True)


def digests_of(folded: Iterable[str]) -> np.ndarray:
    parts = (blake2b(text.encode(errors="replace"), digest_size=8).digest() for text in folded)
    return np.frombuffer(b"".join(parts), dtype="<u8")


def positions_of(wanted: np.ndarray, digests: np.ndarray, positions: np.ndarray) -> np.ndarray:
    """What `positions` holds for each wanted one of the sorted `digests`, or -1."""
    if not len(digests):
        return np.full(len(wanted), -1)
    places = np.searchsorted(digests, wanted) % len(digests)
    return np.where(digests[places] == wanted, positions[places], -1)


def labels_in(
    data: TrainingSet, hierarchy: Hierarchy, disputes: Mapping[str, Weighted]
) -> dict[str, TextLabels]:
    """By folded text. A label on a retired code puts the text's others in question."""
    codes = [hierarchy.codes[position] for position in data.shares.indices.tolist()]
    votes, starts = list(zip(codes, data.shares.data.tolist(), strict=True)), data.shares.indptr.tolist()
    outdated = (data.shares @ ~hierarchy.current).tolist()
    return {
        fold(text): TAKEN_BACK if old else TextLabels(tuple(votes[start:end]), dispute=disputes.get(text))
        for text, old, start, end in zip(data.texts, outdated, starts, starts[1:], strict=False)
    }


class KnownTexts(NamedTuple):
    digests: np.ndarray = digests_of([])
    """Of the folded texts, sorted. They load far faster than a dict of strings."""
    positions: np.ndarray = np.zeros(0, np.int32)
    """Each text's place in `labels`, where equal ones stand once."""
    labels: list[TextLabels] = []

    def relabelled(self, labels: Mapping[str, TextLabels]) -> Self:
        """With these labels, by folded text. The texts that they leave out have had theirs taken back."""
        place = {TAKEN_BACK: 0}
        positions = [place.setdefault(each, len(place)) for each in labels.values()] + [0] * len(self.digests)
        digests, first = np.unique(np.concatenate([digests_of(labels), self.digests]), return_index=True)
        return type(self)(digests, np.array(positions, np.int32)[first], list(place))

    def find(self, folded: list[str]) -> list[TextLabels]:
        return self.at(digests_of(folded))

    def at(self, digests: np.ndarray) -> list[TextLabels]:
        positions = positions_of(digests, self.digests, self.positions)
        return [self.labels[at] if at >= 0 else UNLABELLED for at in positions.tolist()]
