"""The labelled texts that are most like a given one."""

from functools import cached_property

import numpy as np
from scipy import sparse

from classifier.explanation import Precedent
from classifier.methods.telling_words import stem_counts
from classifier.methods.terms import Vocabulary, inverse_frequency, tf_idf


class Precedents:
    """Cosine search over stems. The index is built at the first question, since most models get none."""

    def __init__(self, texts: list[str], shares: sparse.csr_array, language: str) -> None:
        self.texts = texts
        self.shares = shares
        self.language = language

    @cached_property
    def _index(self) -> tuple[Vocabulary, np.ndarray, sparse.csr_array]:
        counts = stem_counts(self.texts, self.language)
        idf = inverse_frequency(counts.matrix)
        return Vocabulary(counts.terms), idf, tf_idf(counts.matrix, idf)

    @property
    def vectors(self) -> sparse.csr_array:
        return self._index[2]

    def nearest(self, text: str, position: int, code: str, count: int = 3) -> list[Precedent]:
        """Among the texts that were given the code, which stands at that position of the hierarchy."""
        vocabulary, idf, vectors = self._index
        rows = self.shares[:, [position]].nonzero()[0]
        asked = tf_idf(stem_counts([text], self.language).over(vocabulary), idf)
        similarity = (vectors[rows] @ asked.T).toarray().ravel()
        return [
            Precedent(self.texts[rows[i]], code, min(1.0, float(similarity[i])))
            for i in np.argsort(-similarity, kind="stable")[:count]
            if similarity[i] > 0
        ]
