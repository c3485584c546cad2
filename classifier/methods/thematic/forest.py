"""Many texts' trees, packed into arrays for the compiled search."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse

from classifier.methods.thematic.parser import Element, Word


class Forest(NamedTuple):
    """Levels 1 to 3. Each `…_of_…` holds where an item's children start; a word is an index into `terms`."""

    elements_of_text: np.ndarray
    heads: np.ndarray
    variants_of_element: np.ndarray
    satellites_of_variant: np.ndarray
    satellites: np.ndarray
    terms: np.ndarray

    @classmethod
    def of(cls, parses: Iterable[list[Element]], term_of: Callable[[int, Word], int]) -> Self:
        """`term_of` is given a word and the number of its text."""
        elements_of_text, variants_of_element, satellites_of_variant = [0], [0], [0]
        heads: list[int] = []
        satellites: list[int] = []
        for text, elements in enumerate(parses):
            for head, variants in elements:
                heads.append(term_of(text, head))
                for variant in variants:
                    satellites += [term_of(text, word) for word in variant]
                    satellites_of_variant.append(len(satellites))
                variants_of_element.append(len(satellites_of_variant) - 1)
            elements_of_text.append(len(heads))
        terms, words = np.unique(np.array(heads + satellites, np.int64), return_inverse=True)
        return cls(
            np.array(elements_of_text),
            words[: len(heads)],
            np.array(variants_of_element),
            np.array(satellites_of_variant),
            words[len(heads) :],
            terms,
        )

    def cores(self) -> sparse.csr_array:
        """Texts by words: the quick portraits."""
        return self._presence(self.heads, self.elements_of_text)

    def contents(self) -> sparse.csr_array:
        """Texts by words, in whatever role and variant."""
        starts = self.satellites_of_variant[self.variants_of_element[self.elements_of_text]]
        return self.cores().maximum(self._presence(self.satellites, starts))

    def _presence(self, words: np.ndarray, starts: np.ndarray) -> sparse.csr_array:
        shape = (len(starts) - 1, len(self.terms))
        counts = sparse.csr_array((np.ones(len(words), np.float32), words, starts), shape, copy=True)
        counts.sum_duplicates()
        return counts.sign()
