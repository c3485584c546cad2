"""What the counts of examples say of each code, before any text is seen."""

from typing import NamedTuple

import numpy as np

from classifier.methods.default.alignment import Phrases
from classifier.methods.default.index import NEVER
from classifier.methods.default.tree import CodeTree

IMAGINED_CODES = 5
"""Until about so many codes are in use, the examples say little about the kind of code that is wanted."""

# Model files keep these as columns, so a new one goes at the end.
FACT_NAMES = (
    *("examples", "family_examples", "branch_examples", "taught", "family_taught", "branch_taught", "lift"),
    *("leaf", "depth", "repeated", "catch_all", "unspecified", "subtree", "title_length"),
)
CONSTANT_NAMES = "all_examples", "novelty", "codes_used"


class Usage(NamedTuple):
    facts: np.ndarray
    constants: np.ndarray
    handicaps: np.ndarray
    taught: np.ndarray
    """Which columns have examples."""


def usage_of(counts: np.ndarray, tree: CodeTree, phrases: Phrases) -> Usage:
    used, total = counts > 0, counts.sum()
    in_columns = counts @ tree.membership()
    in_groups = in_columns[tree.groups]
    lift = kind_lift(used, tree.kinds)
    title_lengths = np.append(np.diff(phrases.words.starts), 0)[tree.title_paths[:, 0]]
    facts = np.c_[np.log1p(in_groups), np.minimum(in_groups, 1), lift, tree.shape, np.log1p(title_lengths)]
    # Good-Turing: the share of examples that are alone in their code foretells that of codes yet unseen.
    novelty = (counts[counts <= 1].sum() + 1) / (total + 1)
    constants = np.array([np.log1p(total), novelty, used.mean()], np.float32)
    handicaps = 0.05 * lift + 0.03 * tree.shape[:, 0] + 0.045 * np.log1p(counts)
    # A parent with its only child's title is proposed only where the examples answer with such parents.
    shunned = tree.repeated & ~used & ((lift < -1) | ~(used & tree.repeated).any())
    handicaps[shunned | ~tree.current] = NEVER
    return Usage(facts.astype(np.float32), constants, handicaps.astype(np.float32), in_columns > 0)


def kind_lift(used: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """The log of how much more often than by chance the examples use codes of each code's kind."""
    expected = np.bincount(kinds)[kinds] / len(kinds)
    found = (np.bincount(kinds, used)[kinds] + IMAGINED_CODES * expected) / (used.sum() + IMAGINED_CODES)
    return np.maximum(np.log(found / expected), -4)
