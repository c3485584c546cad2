"""Builds the first stage's index, for each fold and then for all the examples."""

from typing import Self

import numpy as np
from scipy import sparse

from classifier.compiled import in_threads, spans, together
from classifier.examples import TrainingSet
from classifier.methods.base import Context
from classifier.methods.default.descriptions import descriptions_of
from classifier.methods.default.index import Index, Linear
from classifier.methods.default.packed import Packed
from classifier.methods.default.reader import FeatureReader
from classifier.methods.default.strongest import best_matches, strongest
from classifier.methods.default.svm import fit_svms
from classifier.methods.default.tree import CodeTree
from classifier.methods.default.usage import usage_of
from classifier.methods.default.vocabulary import Encoded, FeatureTable
from classifier.rows import Rows
from classifier.text import get_language

COST = 2.5
RIVALS = 12
"""A text is shown as a counter-example to so many codes by centroid, and as many by its words' posteriors."""

# The most entries that a feature keeps in each model. They bound the time that a text can take.
MARGINS, CENTROIDS, POSTERIORS, POSTINGS, FOR_RIVALS = 300, 150, 80, 300, 50
GRAM_SHARE = 0.28
"""An n-gram keeps fewer: a text has many, and the common ones tell little."""


class Indexer:
    """Holds what all folds share. Its rows are the examples, followed by the rubricator's descriptions."""

    def __init__(
        self,
        encoded: Encoded,
        vocabulary: FeatureTable,
        shares: sparse.csr_array,
        examples: int,
        tree: CodeTree,
    ) -> None:
        self.encoded, self.shares, self.tree = encoded, shares, tree
        self.vectors = encoded.vectors.matrix(vocabulary.size)
        self.postings = self.vectors[:, : vocabulary.grams_start].T.tocsr()
        self.is_example = np.arange(shares.shape[0]) < examples
        self.descriptions = self._postings(~self.is_example)
        self.members = shares @ tree.membership()
        self.members.data = np.minimum(self.members.data, 1)
        self.complete = self._averages(np.ones(shares.shape[0], bool))
        self.costs = self._costs()

    @classmethod
    def prepare(cls, data: TrainingSet, context: Context) -> tuple[FeatureReader, Self]:
        descriptions, described, titles = descriptions_of(context.hierarchy)
        reader, encoded = FeatureReader.learn(data.texts, descriptions, context)
        rows = np.where(titles >= 0, titles + len(data), -1)
        tree = CodeTree.of(context.hierarchy, rows, get_language(context.language))
        shares = Rows.of(sparse.vstack([data.shares, described])).matrix(len(context.hierarchy))
        return reader, cls(encoded, reader.vocabulary, shares, len(data), tree)

    def index(self, held_out: np.ndarray | None = None) -> Index:
        shown = np.ones(len(self.is_example), bool)
        if held_out is not None:
            shown[held_out] = False
        examples = shown & self.is_example
        usage = usage_of(examples.astype(np.float32) @ self.shares, self.tree, self.encoded.phrases)
        # A code with no example gains nothing from an SVM that its centroid does not give.
        problems = Rows.of(masked(self.costs, usage.taught, shown))
        margins = fit_svms(self.encoded.vectors, self.vectors.shape[1], problems)
        flat_margins = fit_svms(self.encoded.flat, self.postings.shape[0], problems)
        averages, pruned, flat_pruned, postings = together(
            lambda: self.complete if held_out is None else self._averages(shown),
            lambda: strongest(margins.T, self._limits(MARGINS)),
            lambda: strongest(flat_margins.T, MARGINS),
            lambda: self._postings(examples),
        )
        models = [Packed.of(model) for model in (pruned, flat_pruned, *averages)]
        return Index(
            Linear._make([*models, self.tree.groups, usage.handicaps]),
            postings,
            self.descriptions,
            Rows.of(self.shares),
            self.encoded.phrases,
            usage.facts,
            usage.constants,
            self.tree.title_paths,
            self.tree.parents,
        )

    def _limits(self, most: int) -> np.ndarray:
        # In a larger rubricator a feature has more codes to speak for.
        most = int(most * max(1, len(self.tree.groups) / 2500) ** 0.85)
        return np.where(
            np.arange(self.vectors.shape[1]) < self.postings.shape[0], most, int(most * GRAM_SHARE)
        )

    def _postings(self, shown: np.ndarray) -> Rows:
        return strongest(masked(self.postings, columns=shown), POSTINGS)

    def _averages(self, shown: np.ndarray) -> tuple[Rows, Rows]:
        """The centroids, and the posteriors."""
        members = masked(self.members, rows=shown)
        centroids = members.T.tocsr() @ self.vectors
        squares = np.add.reduceat(np.append(centroids.data**2, np.float32(0)), centroids.indptr[:-1])
        centroids.data /= np.repeat(np.sqrt(squares), np.diff(centroids.indptr))
        present = self.postings.sign()
        posteriors = present @ members
        posteriors.data /= np.repeat(present @ shown.astype(np.float32) + 1, np.diff(posteriors.indptr))
        return strongest(centroids.T, self._limits(CENTROIDS), least=0.003), strongest(posteriors, POSTERIORS)

    def _costs(self) -> sparse.csr_array:
        """Columns by rows: the cost of an error on a column's own texts and, negative, on rival ones."""
        rows, codes = self.shares.shape
        # Centroids favour small codes and posteriors large ones.
        guides = [strongest(model.matrix(self.tree.width)[:, :codes], FOR_RIVALS) for model in self.complete]

        def rivals_in(span: slice) -> np.ndarray:
            return np.hstack(
                [best_matches(self.encoded.vectors.part(span), guide, codes, RIVALS)[0] for guide in guides]
            )

        found = np.vstack(list(in_threads(rivals_in, spans(rows, 2048))))
        rivals = Rows.of_lists(found).matrix(codes) @ self.tree.membership()
        rivals.data[:] = 1
        return (COST * (self.members + rivals * self.members.sign() - rivals)).T.tocsr()


def masked(
    matrix: sparse.csr_array, rows: np.ndarray | None = None, columns: np.ndarray | None = None
) -> sparse.csr_array:
    """A copy with only the entries in the chosen rows and columns."""
    kept = matrix.copy()
    if rows is not None:
        kept.data *= np.repeat(rows, np.diff(kept.indptr))
    if columns is not None:
        kept.data *= columns[kept.indices]
    kept.eliminate_zeros()
    return kept
