"""The first stage: a few likely codes for each text, by a fixed blend of what the models say."""

from typing import NamedTuple

import numpy as np

from classifier.compiled import lean_kernel
from classifier.methods.allowed import Allowed
from classifier.methods.default.alignment import MEASURES
from classifier.methods.default.index import NEVER, Linear, Neighbours
from classifier.methods.default.intrinsics import CACHE_LINE, prefetch
from classifier.methods.default.packed import COLUMN_BITS, COLUMN_MASK, Packed
from classifier.methods.default.strongest import Pool, take_best
from classifier.methods.default.vocabulary import Encoded
from classifier.rows import Rows

CANDIDATES = 20
FORBIDDEN = np.float32(100)
STRIPES = 24
"""At least so many codes, and about four times as many, have their groups' scores added to their own."""

# What is summed up for every column.
MARGIN, FLAT_MARGIN, WORD_CENTROID, GRAM_CENTROID = range(4)
TELLING = 4  # the posteriors of the text's words
NEAREST, DESCRIBED = 5, 6  # the likeness of the nearest example, and of the nearest title or note
SEEN = 7  # how much of the text's words the column has met
MOST_TELLING = 8
SECOND, VOTES = 9, 10  # the likeness of the second nearest example, and the weight of all near ones
SUM_NAMES = (
    *("margin", "flat_margin", "word_centroid", "gram_centroid", "telling", "nearest", "described"),
    *("seen", "most_telling", "second", "votes"),
)
SUMS = len(SUM_NAMES)
BLEND = np.array([[0.55, 0.35, 0.7, 0.8, 0.1, 0.4, 0.35], [0.4, 0.12, 0.0, 0.15, 0.0, 0.12, 0.0]], np.float32)
"""The weights of the first sums: a code's own, and its groups'."""
BLENDED = BLEND.shape[1]


class Shortlist(NamedTuple):
    codes: np.ndarray
    blend: np.ndarray
    sums: np.ndarray
    """Texts by candidates by (code, family, branch) by sums."""
    nearest: np.ndarray
    """The measures of each candidate's nearest example."""
    familiar: np.ndarray
    """How much of each text's words, and of its spelling, was seen in training."""


def shortlist(
    texts: Encoded,
    linear: Linear,
    examples: Neighbours,
    descriptions: Neighbours,
    proposed: np.ndarray,
    allowed: Allowed | None = None,
) -> Shortlist:
    """It has a place for each code that other sources have `proposed`.

    A code that is not `allowed` only fills a place that no other can.
    """
    shape = texts.vectors.size, min(CANDIDATES + proposed.shape[1], int((linear.handicaps > NEVER).sum()))
    found = Shortlist(
        np.zeros(shape, np.int32),
        np.full(shape, -1e9, np.float32),
        np.empty((*shape, 3, SUMS), np.float32),
        np.zeros((*shape, MEASURES), np.float32),
        np.zeros((shape[0], 2), np.float32),
    )
    sums = np.zeros((SUMS + 2, int(linear.groups.max()) + 1), np.float32)
    nearest, tops = np.zeros(sums.shape[1], np.uint32), np.zeros(STRIPES, np.float32)
    table, rows = allowed or (np.ones((1, len(linear.groups)), bool), np.zeros(shape[0], np.int32))
    pool = Pool.of(sums.shape[1])
    _shortlist(texts, linear, examples, descriptions, proposed, table, rows, sums, nearest, tops, pool, found)
    return found


@lean_kernel
def _shortlist(
    texts: Encoded,
    linear: Linear,
    examples: Neighbours,
    descriptions: Neighbours,
    proposed: np.ndarray,
    allowed: np.ndarray,
    allowed_rows: np.ndarray,
    sums: np.ndarray,
    nearest: np.ndarray,
    tops: np.ndarray,
    pool: Pool,
    found: Shortlist,
) -> None:
    every_sum, groups = sums[:SUMS].reshape(-1), linear.groups
    for text in range(len(found.codes)):
        for at in range(len(every_sum)):
            every_sum[at] = 0
        _add_linear(texts.vectors, texts.flat, text, linear, sums, found.familiar[text])
        _add_neighbours(examples, descriptions, text, groups, sums, nearest)
        flags = allowed[allowed_rows[text]]
        _choose(sums, linear, proposed[text], flags, tops, pool, found.codes[text], found.blend[text])
        for place in range(found.codes.shape[1]):
            code = np.uint32(found.codes[text, place])
            for level in range(3):
                column, own = groups[code, level], found.sums[text, place, level]
                for kind in range(SUMS):
                    own[kind] = np.sqrt(sums[kind, column]) if kind == VOTES else sums[kind, column]
            if sums[NEAREST, code] > 0:
                closest = examples.measures[text, nearest[code]]
                for measure in range(MEASURES):
                    found.nearest[text, place, measure] = closest[measure]


@lean_kernel
def _add_linear(
    vectors: Rows, flat: Rows, text: int, linear: Linear, sums: np.ndarray, familiar: np.ndarray
) -> None:
    def add(model: Packed, feature: int, value: float, total: np.ndarray) -> None:
        step, entries = value * np.float32(model.step), model.entries
        for at in range(model.starts[feature], model.starts[feature + 1]):
            total[np.uint32(entries[at] & COLUMN_MASK)] += step * np.float32(
                np.int32(entries[at] >> COLUMN_BITS)
            )

    def fetch(model: Packed, rows: Rows) -> None:
        for feature in rows.columns[rows.starts[text] : rows.starts[text + 1]]:
            first, last = model.starts[feature], model.starts[feature + 1]
            for line in range(first, min(last, first + 6 * CACHE_LINE), CACHE_LINE):
                prefetch(model.entries, line)

    posteriors, centroids = linear.posteriors, linear.centroids
    fetch(linear.flat_margins, flat)
    fetch(posteriors, flat)
    fetch(linear.margins, vectors)
    fetch(centroids, vectors)
    for at in range(flat.starts[text], flat.starts[text + 1]):
        add(linear.flat_margins, flat.columns[at], flat.values[at], sums[FLAT_MARGIN])
    for at in range(vectors.starts[text], vectors.starts[text + 1]):
        feature, value = vectors.columns[at], vectors.values[at]
        add(linear.margins, feature, value, sums[MARGIN])
        is_gram = feature + 1 >= len(posteriors.starts)
        if centroids.starts[feature + 1] > centroids.starts[feature]:
            familiar[int(is_gram)] += value * value
        add(centroids, feature, value, sums[GRAM_CENTROID if is_gram else WORD_CENTROID])
        if is_gram:
            continue
        for entry in posteriors.entries[posteriors.starts[feature] : posteriors.starts[feature + 1]]:
            column = np.uint32(entry & COLUMN_MASK)
            chance = np.float32(posteriors.step * (entry >> COLUMN_BITS))
            sums[SEEN, column] += value * value
            sums[TELLING, column] += value * chance
            sums[MOST_TELLING, column] = max(sums[MOST_TELLING, column], chance)


@lean_kernel
def _add_neighbours(
    examples: Neighbours,
    descriptions: Neighbours,
    text: int,
    groups: np.ndarray,
    sums: np.ndarray,
    nearest: np.ndarray,
) -> None:
    starts, codes, shares = examples.shares
    for place in range(examples.rows.shape[1]):
        row, likeness = examples.rows[text, place], examples.likeness[text, place]
        if row < 0:
            break
        for at in range(starts[row], starts[row + 1]):
            close = likeness * (np.float32(0.7) + np.float32(0.3) * shares[at])
            vote, columns = shares[at] * likeness**4, groups[codes[at]]
            for level in range(3):
                column = columns[level]
                if level == 0 or column != columns[level - 1]:
                    best = sums[NEAREST, column]
                    sums[VOTES, column] += vote
                    sums[SECOND, column] = max(sums[SECOND, column], min(best, close))
                    sums[NEAREST, column] = max(best, close)
                    nearest[column] = place if close > best else nearest[column]
    for place in range(descriptions.rows.shape[1]):
        row, likeness = descriptions.rows[text, place], descriptions.likeness[text, place]
        if row < 0:
            break
        for at in range(starts[row], starts[row + 1]):
            for level in range(3):
                column = groups[codes[at], level]
                sums[DESCRIBED, column] = max(sums[DESCRIBED, column], likeness)


@lean_kernel
def _choose(
    sums: np.ndarray,
    linear: Linear,
    proposed: np.ndarray,
    allowed: np.ndarray,
    tops: np.ndarray,
    pool: Pool,
    codes: np.ndarray,
    scores: np.ndarray,
) -> None:
    blend, groups, handicaps = sums[SUMS], linear.groups, linear.handicaps
    of_groups = sums[SUMS + 1]
    for column in range(sums.shape[1]):
        own = as_group = np.float32(0)
        for kind in range(BLENDED):
            own += BLEND[0][kind] * sums[kind, column]
            as_group += BLEND[1][kind] * sums[kind, column]
        blend[column], of_groups[column] = own, as_group
    for code in range(len(groups)):
        blend[code] += handicaps[code] if allowed[code] else handicaps[code] - FORBIDDEN
    # The least of the stripes' best scores is a floor that at least one code of each stripe reaches.
    for stripe in range(STRIPES):
        tops[stripe] = -1e9
    for run in range(len(groups) // STRIPES):
        part = blend[run * STRIPES :]
        for stripe in range(STRIPES):
            tops[stripe] = part[stripe] if part[stripe] > tops[stripe] else tops[stripe]
    floor = tops[0] if len(codes) <= STRIPES else np.float32(-1e9)
    for stripe in range(STRIPES):
        floor = min(floor, tops[stripe])

    def score_of(code: int) -> float:
        return blend[code] + of_groups[groups[code, 1]] + of_groups[groups[code, 2]]

    def is_in(code: int, others: np.ndarray) -> bool:
        found = False
        for other in others:
            found |= other == code
        return found

    count = np.uint64(0)
    for code in range(len(groups)):
        pool.columns[count] = code
        count += np.uint64(blend[code] >= floor)
    for at in range(count):
        pool.values[at] = score_of(pool.columns[at])
    take_best(pool, count, codes, scores)
    place = len(codes) - 1
    for code in proposed:
        if code >= 0 and handicaps[code] > NEVER and allowed[code] and not is_in(code, codes):
            while is_in(codes[place], proposed):
                place -= 1
            codes[place], scores[place] = code, score_of(code)
    for place in range(len(codes)):
        if not allowed[codes[place]]:
            scores[place] += FORBIDDEN
