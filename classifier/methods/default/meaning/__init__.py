"""The third stage: a sentence encoder's opinion of the texts that the reranker leaves in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from classifier.compiled import in_threads, spans
from classifier.encoder import Encoder
from classifier.examples import TrainingSet
from classifier.messages import InputError, gettext_noop
from classifier.methods.base import Context, Progress, State
from classifier.methods.default.descriptions import descriptions_of
from classifier.methods.default.index import Index
from classifier.methods.default.indexer import Indexer, masked
from classifier.methods.default.meaning.blend import SIGNAL_NAMES, Lists, fitted, lists_of, usual_weights
from classifier.methods.default.meaning.space import Layout, Space, cosines, directions
from classifier.methods.default.usage import usage_of

SURE = 0.95
"""A text whose best code has this chance is not encoded."""
LEAST_CLOSENESS = 0.3
BLOCK = 64
ENOUGH_TO_JUDGE, LEAST_GAIN = 100, 0.003
"""With so many held-out texts, the mean of 1 / (the right code's place) must rise by so much."""


@dataclass(eq=False)
class Meaning:
    encoder: Encoder
    digest: str
    centre: np.ndarray
    """What the project's texts have in common. Taking it away also puts all encoders on one scale."""
    space: Space
    facts: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(
        cls, encoder: Encoder, data: TrainingSet, context: Context, indexer: Indexer, progress: Progress
    ) -> Self:
        """With the prior's weights."""
        vectors = encoder.encode(data.texts + descriptions_of(context.hierarchy)[0], progress)
        centre = vectors.sum(axis=0, dtype=np.float32) / (len(vectors) + 1)
        space, facts = _space_of(directions(vectors - centre), indexer, np.zeros(0, int))
        return cls(encoder, encoder.runtime.digest, centre, space, facts, usual_weights(len(data)))

    def adapt(
        self,
        data: TrainingSet,
        indexer: Indexer,
        folds: list[np.ndarray],
        codes: np.ndarray,
        chances: np.ndarray,
    ) -> tuple[np.ndarray, np.ndarray]:
        """Fit the weights to the held-out texts, and revise each by weights that have not seen it."""
        rows, doubtful = np.concatenate(folds), _in_doubt(chances)
        if not len(doubtful):
            return codes, chances
        fold_of = np.repeat(np.arange(len(folds)), list(map(len, folds)))
        parts = []
        for fold in np.unique(fold_of[doubtful]):
            at = doubtful[fold_of[doubtful] == fold]
            space, facts = _space_of(self.space.rows, indexer, folds[fold])
            parts.append(_lists(space, facts, space.rows[rows[at]], codes[at], chances[at]))
        lists = Lists(*map(np.concatenate, zip(*parts, strict=True)))
        shares, revised = data.shares_of(rows[doubtful], lists.codes), np.zeros(lists.codes.shape)
        # As in the reranker, the halves are cut in runs, since neighbouring rows are often near copies.
        halves = np.arange(len(doubtful)) * 48 // len(doubtful) % 2
        both = [fitted(lists.take(halves != half), shares[halves != half], self.weights) for half in (0, 1)]
        for half, weights in enumerate(both):
            revised[halves == half] = lists.take(halves == half).chances(weights)
        self.weights = np.mean(both, axis=0)
        return _merged(codes, chances, doubtful, lists.codes, revised)

    def revised(
        self, texts: Sequence[str], codes: np.ndarray, chances: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Some more codes, padded with -1, and new chances for all."""
        self._check_encoder()
        if not len(doubtful := _in_doubt(chances)):
            return codes, chances
        lists = self.lists([texts[at] for at in doubtful], codes[doubtful], chances[doubtful])
        return _merged(codes, chances, doubtful, lists.codes, lists.chances(self.weights))

    def lists(self, texts: Sequence[str], codes: np.ndarray, chances: np.ndarray) -> Lists:
        vectors = directions(self.encoder.encode(texts) - self.centre)
        return _lists(self.space, self.facts, vectors, codes, chances)

    def closest_example(self, text: str, code: int, examples: int) -> tuple[int, float] | None:
        """Its row and its closeness, if the code has an example that is close at all."""
        rows = self.space.rows_of(code)
        if not len(rows := rows[rows < examples]):
            return None
        self._check_encoder()
        closeness = cosines(directions(self.encoder.encode([text]) - self.centre), self.space.rows[rows])[0]
        best = closeness.argmax()
        return (
            (int(rows[best]), min(float(closeness[best]), 1.0))
            if closeness[best] >= LEAST_CLOSENESS
            else None
        )

    def state(self) -> State:
        space = self.space
        return {
            "encoder": self.encoder.files.name,
            "digest": self.digest,
            "centre": self.centre,
            "rows": space.rows.astype(np.int8),
            "projection": space.projection,
            "weights": dict(zip(SIGNAL_NAMES, self.weights.tolist(), strict=True)),
        }

    @classmethod
    def restored(cls, state: State, index: Index, encoder: Encoder | None) -> Self:
        layout = Layout(index.linear.groups, index.parents, index.linear.handicaps)
        rows, shares = state["rows"].astype(np.float32), index.shares.matrix(len(layout.groups))
        space = Space(rows, shares, index.title_paths[:, 0], state["projection"], layout)
        encoder = encoder or Encoder(state["encoder"], download=False)
        weights = np.array([state["weights"].get(name, 0.0) for name in SIGNAL_NAMES])
        return cls(encoder, state["digest"], state["centre"], space, index.facts, weights)

    def _check_encoder(self) -> None:
        if self.encoder.runtime.digest != self.digest:
            raise InputError(
                gettext_noop(
                    "The encoder %(name)s is not the one that the model was trained with. "
                    "Give that one, or train the model again."
                ),
                name=self.encoder.name,
            )


def measured_gain(
    data: TrainingSet, rows: np.ndarray, *stages: tuple[np.ndarray, np.ndarray]
) -> dict[str, Any]:
    """From the held-out texts' codes and chances without the encoder, and with it."""
    ranks = []
    for codes, chances in stages:
        right = data.shares_of(rows, np.take_along_axis(codes, np.argsort(-chances, axis=1), axis=1)) > 0
        ranks.append(np.where(right.any(axis=1), right.argmax(axis=1) + 1, np.inf))
    gain = np.mean(1 / ranks[1] - 1 / ranks[0])
    return {
        "used": bool(len(rows) < ENOUGH_TO_JUDGE or gain >= LEAST_GAIN),
        "texts": len(rows),
        "top1_without": float(np.mean(ranks[0] == 1)),
        "top1_with": float(np.mean(ranks[1] == 1)),
    }


def _in_doubt(chances: np.ndarray) -> np.ndarray:
    return np.flatnonzero(chances.max(axis=1) < SURE)


def _space_of(rows: np.ndarray, indexer: Indexer, held_out: np.ndarray) -> tuple[Space, np.ndarray]:
    """Also the codes' facts."""
    tree, shares = indexer.tree, masked(indexer.shares, rows=~np.isin(np.arange(len(rows)), held_out))
    usage = usage_of(indexer.is_example.astype(np.float32) @ shares, tree, indexer.encoded.phrases)
    layout = Layout(tree.groups, tree.parents, usage.handicaps)
    return Space.of(rows, shares, tree.title_paths[:, 0], layout), usage.facts


def _lists(
    space: Space, facts: np.ndarray, texts: np.ndarray, codes: np.ndarray, chances: np.ndarray
) -> Lists:
    def of_block(at: slice) -> Lists:
        return lists_of(*space.proposals(texts[at], codes[at]), chances[at], facts)

    return Lists(*map(np.concatenate, zip(*in_threads(of_block, spans(len(texts), BLOCK)), strict=True)))


def _merged(
    codes: np.ndarray, chances: np.ndarray, doubtful: np.ndarray, longer: np.ndarray, revised: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    added = (0, 0), (0, longer.shape[1] - codes.shape[1])
    codes, chances = np.pad(codes, added, constant_values=-1), np.pad(chances, added)
    codes[doubtful], chances[doubtful] = longer, revised
    return codes, chances
