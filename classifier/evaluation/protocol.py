"""How examples are divided between training and testing."""

import warnings
from dataclasses import dataclass
from typing import Literal

import numpy as np

from classifier.messages import InputError, gettext_noop
from classifier.methods.options import require_between

MOST_FOLDS = 100
MOST_REPEATS = 1000


@dataclass(frozen=True)
class Protocol:
    folds: int = 5
    repeats: int | None = None
    """If given, that many random halves take the place of the folds."""
    by_group: bool = False
    level: int | None = None
    """Train and score on the codes' ancestors at this depth; 1 is the top."""
    scoring: Literal["soft", "strict"] = "soft"
    """For a text with several codes: any is wholly right, or each is worth its share of the votes."""
    seed: int = 0

    def __post_init__(self) -> None:
        require_between("folds", self.folds, 2, MOST_FOLDS)
        require_between("seed", self.seed, 0, 2**32 - 1)
        if self.repeats is not None:
            require_between("repeats", self.repeats, 1, MOST_REPEATS)
        if self.level is not None:
            require_between("level", self.level, 1, 100)
        if self.scoring not in ("soft", "strict"):
            raise InputError(gettext_noop("Scoring is soft or strict, not %(value)s."), value=self.scoring)

    @property
    def splits(self) -> int:
        return self.repeats or self.folds

    @property
    def parts(self) -> int:
        return 2 if self.repeats else self.folds


class Splitter:
    """Deals whole units (a group, or texts of the same words) so that each code is shared out evenly."""

    def __init__(self, units: np.ndarray, codes: np.ndarray, protocol: Protocol) -> None:
        self.units = units
        self.protocol = protocol
        self._codes, groups = codes, len(np.unique(units))
        self._dealt: dict[int, np.ndarray] = {}
        if groups < protocol.parts:
            raise InputError(
                gettext_noop("Too few groups to divide into %(parts)s parts: %(found)s.")
                if protocol.by_group
                else gettext_noop("Too few different coded texts to divide into %(parts)s parts: %(found)s."),
                parts=protocol.parts,
                found=groups,
            )

    def tested(self, split: int) -> np.ndarray:
        """Which texts the split tests on; it trains on the rest."""
        deal, part = (split, split % 2) if self.protocol.repeats else (0, split)
        if deal not in self._dealt:
            self._dealt[deal] = self._deal(np.random.RandomState([self.protocol.seed, deal]))
        return self._dealt[deal] == part

    def _deal(self, random: np.random.RandomState) -> np.ndarray:
        from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

        # Weighing whole groups is slow for many small ones, and would make all random halves alike.
        weighed = self.protocol.by_group and not self.protocol.repeats
        _, first, unit_of = np.unique(self.units, return_index=True, return_inverse=True)
        codes, parts = self._codes if weighed else self._codes[first], self.protocol.parts
        strata = codes if np.bincount(codes).max() >= parts else np.zeros_like(codes)
        folds = (StratifiedGroupKFold if weighed else StratifiedKFold)(
            parts, shuffle=True, random_state=random
        )
        part_of = np.empty(len(codes), np.int8)
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # of codes with few texts
            for part, (_, tested) in enumerate(folds.split(strata, strata, self.units if weighed else None)):
                part_of[tested] = part
        return part_of if weighed else part_of[unit_of]
