"""What the reranker is told about each candidate. No signal names a word or a code."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from classifier.compiled import in_threads, lean_kernel, spans
from classifier.methods.allowed import Allowed
from classifier.methods.default.alignment import MEASURE_NAMES, compare
from classifier.methods.default.index import Index
from classifier.methods.default.shortlist import SUM_NAMES, shortlist
from classifier.methods.default.sources import Batch, EvidenceSource
from classifier.methods.default.usage import CONSTANT_NAMES, FACT_NAMES
from classifier.methods.default.vocabulary import Encoded

BLOCK = 256
"""The fewest texts that are worth a thread."""
NEAREST_EXAMPLES, NEAREST_DESCRIPTIONS = 32, 12
SHARPNESS = 6.0
"""Turns the blend into a first guess at probabilities."""

OWN, FAMILY, BRANCH, BELOW, ABOVE, SIBLINGS = range(6)
KIN_NAMES = "own", "family", "branch", "below", "above", "siblings"

Signals = tuple[list[str], np.ndarray]
"""Names, and an array whose last axis has a value for each."""


class Candidates(NamedTuple):
    codes: np.ndarray
    signals: np.ndarray
    """Texts by candidates by signals."""
    overall: np.ndarray
    """Texts by the signals that all their candidates share."""
    names: Sequence[str]
    """Of the signals, and then of the overall ones."""

    def take(self, rows: np.ndarray) -> "Candidates":
        return Candidates(self.codes[rows], self.signals[rows], self.overall[rows], self.names)


def joined(parts: Iterable[Candidates]) -> Candidates:
    codes, signals, overall, names = zip(*parts, strict=True)
    # In a rubricator of a few codes, folds may differ in how many can be proposed.
    width = min(part.shape[1] for part in codes)
    cut = (np.concatenate([part[:, :width] for part in parts]) for parts in (codes, signals))
    return Candidates(next(cut), next(cut), np.concatenate(overall), names[0])


def all_candidates_for(
    batch: Batch, index: Index, sources: Collection[EvidenceSource] = ()
) -> list[Candidates]:
    blocks = spans(len(batch.texts), BLOCK)
    return list(in_threads(lambda at: candidates_for(batch.part(at), index, sources), blocks))


def candidates_for(
    batch: Batch, index: Index, sources: Collection[EvidenceSource], allowed: Allowed | None = None
) -> Candidates:
    texts, encoded = batch.texts, batch.encoded
    proposed = np.hstack([np.zeros((len(texts), 0), int), *(source.propose(batch) for source in sources)])
    codes, rivalling, absolute, overall = _by_spelling(encoded, index, proposed.astype(np.int32), allowed)
    absolute += [(list(source.signals), source.measure(batch, codes)) for source in sources]
    signals = np.concatenate([values for _, values in rivalling + absolute], axis=2, dtype=np.float32)
    bests = [f"best.{name}" for names, _ in rivalling for name in names]
    overall.insert(0, (bests, np.empty((len(texts), len(bests)), np.float32)))
    _to_gaps(signals, overall[0][1])
    names = [name for names, _ in rivalling + absolute + overall for name in names]
    return Candidates(codes, signals, np.hstack([values for _, values in overall]), names)


def _by_spelling(
    texts: Encoded, index: Index, proposed: np.ndarray, allowed: Allowed | None
) -> tuple[np.ndarray, list[Signals], list[Signals], list[Signals]]:
    """The candidates, their signals that count against the best rival's, their others, and the texts' own."""
    examples = index.neighbours(texts, index.examples, NEAREST_EXAMPLES)
    descriptions = index.neighbours(texts, index.descriptions, NEAREST_DESCRIPTIONS)
    found = shortlist(texts, index.linear, examples, descriptions, proposed, allowed)
    titles = compare(texts.phrases, index.phrases, index.title_paths.take(found.codes, axis=0))
    title, parent, grandparent = np.moveaxis(titles, 2, 0)
    shape = found.codes.shape
    kin = np.zeros((*shape, SIBLINGS + 1), np.float32)
    _share_among_kin(found.codes, found.blend, index.linear.groups, index.parents, kin)
    rivalling = [
        *(
            _named(level, SUM_NAMES, found.sums[:, :, at])
            for at, level in enumerate(("code", "family", "branch"))
        ),
        (["blend"], found.blend[:, :, None]),
        _measures("nearest", found.nearest, "covered", "head_covered"),
        _measures("title", title, "covered", "used"),
        _measures("title", title, "head_covered", "head_covered"),
        _measures("parent", parent, "covered", "covered_so_far"),
        _measures("grandparent", grandparent, "used", "covered_so_far"),
    ]
    absolute = [
        _measures("nearest", found.nearest, "head_used", "left_over"),
        _measures("title", title, "head_used", "left_over"),
        _measures("parent", parent, "head_covered", "conflict"),
        _named("kin", KIN_NAMES, kin),
        _named("fact", FACT_NAMES, index.facts.take(found.codes, axis=0)),
    ]
    overall = [
        _named("familiar", ("words", "spelling"), found.familiar),
        (["length"], np.log1p(np.diff(texts.phrases.words.starts), dtype=np.float32)[:, None]),
        _named("set", CONSTANT_NAMES, np.broadcast_to(index.constants, (shape[0], len(index.constants)))),
    ]
    return found.codes, rivalling, absolute, overall


def _named(subject: str, names: Sequence[str], values: np.ndarray) -> Signals:
    return [f"{subject}.{name}" for name in names[: values.shape[-1]]], values


def _measures(subject: str, values: np.ndarray, first: str, last: str) -> Signals:
    chosen = slice(MEASURE_NAMES.index(first), MEASURE_NAMES.index(last) + 1)
    return _named(subject, MEASURE_NAMES[chosen], values[:, :, chosen])


@lean_kernel
def _to_gaps(signals: np.ndarray, best: np.ndarray) -> None:
    """Replace the first signals by their distance from the best that any candidate has."""
    for text in range(len(signals)):
        top = best[text]
        for signal in range(len(top)):
            top[signal] = -1e9
        for candidate in signals[text]:
            for signal in range(len(top)):
                top[signal] = max(top[signal], candidate[signal])
        for candidate in signals[text]:
            for signal in range(len(top)):
                candidate[signal] -= top[signal]


@lean_kernel
def _share_among_kin(
    codes: np.ndarray, blend: np.ndarray, groups: np.ndarray, parents: np.ndarray, kin: np.ndarray
) -> None:
    """How much of the first guess falls on each candidate, and on its relatives among the others."""
    for text in range(len(codes)):
        total = np.float32(0)
        for place in range(codes.shape[1]):
            kin[text, place, OWN] = np.exp(np.float32(SHARPNESS) * (blend[text, place] - blend[text, 0]))
            total += kin[text, place, OWN]
        for place in range(codes.shape[1]):
            code, chance = codes[text, place], kin[text, place, OWN] / total
            kin[text, place, OWN] = chance
            if chance < 0.003:
                continue
            for at in range(codes.shape[1]):
                other, shares = codes[text, at], kin[text, at]
                parent, others_parent = parents[code], parents[other]
                shares[FAMILY] += chance * (groups[other, 1] == groups[code, 1])
                shares[BRANCH] += chance * (groups[other, 2] == groups[code, 2])
                shares[BELOW] += chance * ((other == parent) | (other == parents[parent]))
                shares[ABOVE] += chance * ((code == others_parent) | (code == parents[others_parent]))
                shares[SIBLINGS] += chance * ((others_parent == parent) & (parent >= 0) & (other != code))
