"""Labelled texts, as given and as methods learn from them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.hierarchy import Hierarchy
from classifier.messages import InputError, gettext_noop
from classifier.records import NO_CELLS, Cells
from classifier.text.identity import fold

WORD = re.compile(r"\w+")


class Example(NamedTuple):
    text: str
    code: str
    votes: float = 1.0
    group: str = ""
    """Examples of one group (a film, a supplier) are never split between training and checking."""
    context: Cells = NO_CELLS
    own: bool = False
    """From the file at hand. Such labels count for more than borrowed or older ones."""


@dataclass(frozen=True)
class TrainingSet:
    """Distinct texts, each supporting its codes in proportion to their votes."""

    texts: list[str]
    shares: sparse.csr_array
    """Texts by hierarchy positions; each row sums to 1."""
    groups: list[str]
    own: np.ndarray | None = None
    """Which texts have a label from the file at hand, if any has."""

    @classmethod
    def of(cls, examples: Iterable[Example], hierarchy: Hierarchy) -> Self:
        row_of: dict[str, int] = {}
        texts: list[str] = []
        groups, rows, columns, votes, own = [], [], [], [], []
        for example in examples:
            if example.code not in hierarchy:
                raise InputError(
                    gettext_noop("The code %(code)s is not in the rubricator."), code=example.code
                )
            folded = fold(example.text)
            if not folded or example.votes <= 0:
                continue
            if folded not in row_of:
                row_of[folded] = len(texts)
                texts.append(example.text)
                groups.append(example.group)
            rows.append(row_of[folded])
            columns.append(hierarchy.position[example.code])
            votes.append(example.votes)
            if example.own:
                own.append(rows[-1])
        shares = sparse.csr_array((votes, (rows, columns)), (len(texts), len(hierarchy)), np.float32)
        shares.data /= np.repeat(shares.sum(axis=1), np.diff(shares.indptr))
        return cls(texts, shares, groups, np.isin(np.arange(len(texts)), own) if own else None)

    def __len__(self) -> int:
        return len(self.texts)

    def subset(self, rows: np.ndarray) -> Self:
        texts, groups = ([part[row] for row in rows] for part in (self.texts, self.groups))
        return type(self)(texts, self.shares[rows], groups, None if self.own is None else self.own[rows])

    def commonest(self) -> np.ndarray:
        """Each text's code with the most votes, by position."""
        return heaviest(self.shares)

    def shares_of(self, rows: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """For each of these texts, the share of its votes that each code in its row of `positions` has."""
        found = self.shares[np.repeat(rows, positions.shape[1]), np.maximum(positions, 0).ravel()]
        return np.where(positions >= 0, found.reshape(positions.shape), 0)

    def folds(self, count: int, seed: int = 0) -> np.ndarray:
        """Each text's fold. A group, or texts made of the same words, stay together."""
        keys = [
            group or " ".join(sorted(set(WORD.findall(fold(text)))))
            for text, group in zip(self.texts, self.groups, strict=True)
        ]
        number: dict[str, int] = {}
        units = np.array([number.setdefault(key, len(number)) for key in keys], dtype=np.int64)
        return np.random.default_rng(seed).permutation(len(number))[units] % count

    def folds_to_hold_out(self, count: int, enough: int) -> list[np.ndarray]:
        """The rows of one fold after another, until there are enough. Each leaves some texts to train on."""
        fold_of = self.folds(count)
        folds: list[np.ndarray] = []
        for number in range(count):
            rows = np.flatnonzero(fold_of == number)
            if 0 < len(rows) < len(self) and sum(map(len, folds)) < enough:
                folds.append(rows)
        return folds


def heaviest(shares: sparse.csr_array) -> np.ndarray:
    """The column of each row's greatest entry. No row may be empty."""
    rows = np.repeat(np.arange(shares.shape[0]), np.diff(shares.indptr))
    return shares.indices[np.lexsort((-shares.data, rows))[shares.indptr[:-1]]]
