"""Decisions made since the training, laid over a model's rankings so that they count at once."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from scipy import sparse

from classifier.likeness import LEAST_LIKENESS, Likeness, StemIndex, closest
from classifier.methods.base import Method, Ranking, State

VOICES = 4
"""How many of the nearest decisions have a say about a text."""
STRONGEST, FAINTEST = 0.9, 0.02
"""The shares of a text's probability that decisions can move."""
COMPARED = 5
TEXTS_AT_ONCE = 2000


def agreement(first: Ranking, second: Ranking) -> np.ndarray:
    """The probability that two rankings share, row by row. What neither gives to a code is shared too."""
    codes, chances, others, other_chances = (part[:, :COMPARED] for part in (*first, *second))
    theirs = np.einsum("tij,tj->ti", codes[:, :, None] == others[:, None, :], other_chances)
    unnamed = 1 - np.maximum(chances.sum(axis=1), other_chances.sum(axis=1))
    return np.minimum(chances, theirs).sum(axis=1) + np.maximum(unnamed, 0)


def pull(likeness: np.ndarray, agreed: np.ndarray) -> np.ndarray:
    """How much a decision says about another text, from 0 to 1.

    Shared words are not enough: "office desk" says little of "office chair" if the model tells them apart.
    """
    return np.maximum(likeness - LEAST_LIKENESS, 0) / (1 - LEAST_LIKENESS) * agreed


def blended(ranking: Ranking, codes: np.ndarray, pulls: np.ndarray) -> Ranking:
    """Move some of each row's probability to the decisions' codes: as much as the strongest of them pulls."""
    strength = STRONGEST * pulls.max(axis=1, keepdims=True)
    votes = pulls**2 / (pulls**2).sum(axis=1, keepdims=True)
    positions = np.hstack([ranking.positions, np.where(pulls > 0, codes, -1)])
    shares = np.hstack([(1 - strength) * ranking.probabilities, strength * votes])
    same = positions[:, :, None] == positions[:, None, :]
    first_mention = (same.argmax(axis=2) == np.arange(positions.shape[1])) & (positions >= 0)
    totals = np.where(first_mention, np.einsum("tij,tj->ti", same, shares), -1)
    best = np.argsort(-totals, axis=1, kind="stable")[:, : ranking.positions.shape[1]]
    positions, totals = np.take_along_axis(positions, best, 1), np.take_along_axis(totals, best, 1)
    return Ranking(np.where(totals >= 0, positions, -1), np.maximum(totals, 0))


def rows_of(ranking: Ranking, rows: np.ndarray) -> Ranking:
    return Ranking(ranking.positions[rows], ranking.probabilities[rows])


class Corrections:
    def __init__(
        self,
        method: Method,
        likeness: Likeness,
        decisions: Sequence[Sequence[str]],
        earlier: Self | None = None,
    ) -> None:
        """A decision is a text and its code. What `earlier` has worked out for a text is used again."""
        self.likeness = likeness
        self.decisions = [pair for pair in decisions if pair[1] in method.context_.hierarchy]
        self.positions = np.array([method.context_.hierarchy.position[code] for _, code in self.decisions])
        seen = [text for text, _ in earlier.decisions] if earlier else []
        new = list({text for text, _ in self.decisions}.difference(seen))
        row_of = {text: row for row, text in enumerate(seen + new)}
        rows = np.array([row_of[text] for text, _ in self.decisions], int)
        vectors = [earlier.vectors] if earlier else []
        opinions = [earlier.opinions] if earlier else []
        self.vectors: sparse.csr_array = sparse.vstack([*vectors, likeness.vectors(new)], format="csr")[rows]
        # What the model, not knowing the decisions, thinks of their texts.
        stacked = map(np.vstack, zip(*opinions, method.rank(new, COMPARED), strict=True))
        self.opinions: Ranking = rows_of(Ranking(*stacked), rows)
        self.texts = StemIndex(self.vectors)

    def state(self) -> State:
        return {"decisions": self.decisions, "rarity": [self.likeness.texts_with, self.likeness.sample_size]}

    @classmethod
    def restored(cls, state: State, method: Method) -> Self:
        likeness = Likeness(method.context_.language, [])
        texts_with, likeness.sample_size = state["rarity"]
        likeness.texts_with.update(texts_with)
        return cls(method, likeness, state["decisions"])

    def apply(self, texts: list[str], ranking: Ranking) -> tuple[Ranking, np.ndarray]:
        """The rankings, moved towards the codes of similar decided texts, and which of them were."""
        result = Ranking(ranking.positions.copy(), ranking.probabilities.copy())
        moved = np.zeros(len(texts), bool)
        for start in range(0, len(texts), TEXTS_AT_ONCE):
            vectors = self.likeness.vectors(texts[start : start + TEXTS_AT_ONCE])
            near, likenesses = closest(self.texts.likenesses(vectors), VOICES)
            rows = start + np.arange(len(near))
            agreed = agreement(rows_of(ranking, rows.repeat(VOICES)), rows_of(self.opinions, near.ravel()))
            pulls = pull(likenesses, agreed.reshape(near.shape))
            moved[rows] = felt = STRONGEST * pulls.max(axis=1) >= FAINTEST
            rows = rows[felt]
            result.positions[rows], result.probabilities[rows] = blended(
                rows_of(ranking, rows), self.positions[near[felt]], pulls[felt]
            )
        return result, moved
