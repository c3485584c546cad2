"""Why a text got a code: the nearest precedents, the words that weighed most, and the title's match."""

from collections.abc import Sequence

import numpy as np

from classifier.examples import heaviest
from classifier.explanation import Explanation, Precedent, WeightedWord
from classifier.hierarchy import Hierarchy
from classifier.methods.default.alignment import compare, likeness
from classifier.methods.default.index import Index
from classifier.methods.default.reader import FeatureReader
from classifier.methods.default.vocabulary import Encoded
from classifier.text import get_language

PRECEDENTS, WORDS = 5, 12
LEAST_LIKENESS = 0.1


def explain(
    text: str, code: str, reader: FeatureReader, index: Index, examples: list[str], hierarchy: Hierarchy
) -> Explanation:
    encoded, position = reader.read([text]), hierarchy.position[code]
    title = index.title_paths[position, 0]
    match = float(likeness(compare(encoded.phrases, index.phrases, np.full((1, 1, 1), title))).item())
    return Explanation(
        code,
        precedents=precedents(encoded, [code], index, examples, hierarchy)[0],
        words=weighty_words(text, encoded, position, reader, index),
        title_match=min(match, 1.0) if title >= 0 else None,
    )


def precedents(
    encoded: Encoded, codes: Sequence[str], index: Index, examples: list[str], hierarchy: Hierarchy
) -> list[list[Precedent]]:
    """Each text's nearest labelled texts whatever their codes, and always the nearest that has its code."""
    found = index.neighbours(encoded, index.examples, 64)
    order = np.argsort(-np.where(found.rows >= 0, found.likeness, -1), axis=1, kind="stable")
    rows, likenesses = (np.take_along_axis(part, order, 1) for part in (found.rows, found.likeness))
    near = (rows >= 0) & (likenesses >= LEAST_LIKENESS)
    shares, positions = found.shares.matrix(len(hierarchy)), np.array([hierarchy.position[c] for c in codes])
    own = near & (shares[rows.clip(0).ravel(), positions.repeat(rows.shape[1])].reshape(rows.shape) > 0)
    places = np.tile(np.arange(PRECEDENTS), (len(codes), 1))
    places[:, -1] = np.maximum(places[:, -1], own.argmax(axis=1))
    rows, likenesses, near, own = (
        np.take_along_axis(part, places, 1) for part in (rows, likenesses, near, own)
    )
    labels = np.where(own, positions[:, None], heaviest(shares[rows.clip(0).ravel()]).reshape(rows.shape))
    columns = (part.tolist() for part in (rows, labels, likenesses.clip(max=1), near.sum(axis=1)))
    return [
        [Precedent(examples[row[at]], hierarchy.codes[label[at]], close[at]) for at in range(count)]
        for row, label, close, count in zip(*columns, strict=True)
    ]


def weighty_words(
    text: str, encoded: Encoded, position: int, reader: FeatureReader, index: Index
) -> list[WeightedWord]:
    """Each feature's part in the code's linear score, shared among the words that have the feature."""
    tokens = get_language(reader.language).tokens(text)
    if not tokens:
        return []
    features, values = encoded.vectors.columns, encoded.vectors.values
    models = index.linear.margins, index.linear.centroids
    parts = values * sum(model.column(position, features) for model in models)
    holders = reader.read([token.word for token in tokens]).vectors.matrix(reader.vocabulary.size)
    holders = (holders[:, features] > 0).astype(np.float32)
    weights = holders @ (parts / np.maximum(holders.sum(axis=0), 1))
    chosen = sorted(at for at in np.argsort(-np.abs(weights))[:WORDS] if abs(weights[at]) >= 0.005)
    spans = [(tokens[at].start, tokens[at].end, float(weights[at])) for at in chosen]
    found = [WeightedWord(text[start:end], start, end, weight) for start, end, weight in spans]
    return sorted(found, key=lambda word: -abs(word.weight))
