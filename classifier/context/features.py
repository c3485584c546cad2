"""Records as rows of features. The features of one view of one column are numbered together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from classifier.context.columns import TEXT, TITLES, VALUE, WORDS, ContextColumn, stems_in
from classifier.known import digests_of
from classifier.methods.base import Context, State
from classifier.records import Cells
from classifier.rows import Rows
from classifier.text import get_language
from classifier.text.identity import fold
from classifier.text.language import Language

NAME_VIEW = 0
PAIR = 2**32
NAME = ContextColumn("", TEXT, [WORDS, TITLES], [])
"""The name's own words are read as a column is, so that they too share their strength up the tree."""


@dataclass
class ContextFeatures:
    """The views are the name, then each column's own, and last each column's value together with the name."""

    columns: list[ContextColumn]
    names: np.ndarray
    """Digests of the examples' names, sorted."""
    words: list[list[str]]
    """The features of each of the columns' own views."""
    pairs: np.ndarray
    """A value's feature times `PAIR`, plus a name's; sorted."""
    language: Language

    @classmethod
    def of(
        cls, columns: list[ContextColumn], texts: Sequence[str], cells: Sequence[Cells], context: Context
    ) -> Self:
        language, words = get_language(context.language), []
        titles = sorted({stem for node in context.hierarchy for stem in stems_in(node.title, language)})
        for column in (columns := [NAME, *columns]):
            values = dict.fromkeys(filter(None, _cells_of(column, texts, cells)))
            found = [column.features(value, language) for value in values]
            for at, view in enumerate(column.views):
                words.append(
                    titles if view == TITLES else sorted({word for each in found for word in each[at]})
                )
        names = np.unique(digests_of(map(fold, texts)))
        unpaired = cls(columns, names, words, np.zeros(0, np.int64), language)
        pairs = unpaired._pairs(unpaired.names_of(texts), unpaired._own(texts, cells)[1])
        return cls(columns, names, words, np.unique(pairs[pairs >= 0]), language)

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns if column.name]

    @cached_property
    def view_names(self) -> list[tuple[str, str]]:
        """Each view's column and kind."""
        own = [(column.name, view) for column in self.columns for view in column.views]
        return [("", "name"), *own, *((column.name, "with_name") for column in self.columns)]

    @cached_property
    def views(self) -> np.ndarray:
        """Each feature's view."""
        own = np.repeat(np.arange(len(self.words) + 1), [len(self.names), *map(len, self.words)])
        place = {column.name: at for at, column in enumerate(self.columns)}
        paired = np.array([0, *(place[name] for name, _ in self.view_names[1 : len(self.words) + 1])])
        return np.r_[own, len(self.words) + 1 + paired[own[self.pairs // PAIR]]].astype(np.int32)

    def read(self, texts: Sequence[str], names: np.ndarray, cells: Sequence[Cells]) -> sparse.csr_array:
        """A row for each record. A feature that no example had is left out."""
        matrix, values = self._own(texts, cells)
        pairs = places_in(self.pairs, self._pairs(names, values))
        listed = np.c_[names, np.where(pairs >= 0, pairs + len(self.views) - len(self.pairs), -1)]
        matrix.resize(len(cells), len(self.views))
        return matrix + Rows.of_lists(listed).matrix(len(self.views))

    def names_of(self, texts: Sequence[str]) -> np.ndarray:
        """Each text's feature, or -1."""
        return places_in(self.names, digests_of(map(fold, texts)))

    def value_of(self, column: str, cell: str) -> np.ndarray:
        """The cell's own feature, if an example had it."""
        values = self._own([""], [{column: cell}])[1]
        return values[values >= 0]

    def in_titles(self, context: Context) -> sparse.csr_array:
        """Features by codes: which titles have each word of the titles' views."""
        views = [self._numbers[at] for at, (_, kind) in enumerate(self.view_names[1:]) if kind == TITLES]
        found = [
            (numbers[stem], position)
            for position, node in enumerate(context.hierarchy if views else ())
            for stem in stems_in(node.title, self.language)
            for numbers in views
        ]
        places = np.array(found, int).reshape(-1, 2).T
        shape = len(self.views), len(context.hierarchy)
        return sparse.csr_array((np.ones(len(found), np.float32), tuple(places)), shape)

    def state(self) -> State:
        return {"columns": self.columns, "names": self.names, "words": self.words, "pairs": self.pairs}

    @classmethod
    def restored(cls, state: State, context: Context) -> Self:
        columns = [ContextColumn(*column) for column in state["columns"]]
        return cls(columns, state["names"], state["words"], state["pairs"], get_language(context.language))

    @cached_property
    def _numbers(self) -> list[dict[str, int]]:
        starts = np.cumsum([len(self.names), *map(len, self.words)]).tolist()
        return [
            dict(zip(words, range(start, start + len(words)), strict=True))
            for words, start in zip(self.words, starts, strict=False)
        ]

    def _own(self, texts: Sequence[str], cells: Sequence[Cells]) -> tuple[sparse.csr_array, np.ndarray]:
        """The features of the columns' own views, and each column's value alone."""
        width, views = len(self.names) + sum(map(len, self.words)), iter(self._numbers)
        matrix = sparse.csr_array((len(cells), width), dtype=np.float32)
        values = np.full((len(cells), len(self.columns)), -1)
        for at, column in enumerate(self.columns):
            numbers, place = [next(views) for _ in column.views], {"": 0}
            rows = np.array(
                [place.setdefault(cell, len(place)) for cell in _cells_of(column, texts, cells)], int
            )
            starts, features, own = [0, 0], [], [-1]
            for value in list(place)[1:]:
                found = column.features(value, self.language)
                for known, words in zip(numbers, found, strict=True):
                    features += [known[word] for word in words if word in known]
                starts.append(len(features))
                own.append(numbers[0].get(found[0][0], -1) if VALUE in column.views else -1)
            ones = np.ones(len(features), np.float32)
            matrix += sparse.csr_array((ones, features, starts), (len(place), width))[rows]
            values[:, at] = np.array(own)[rows]
        return matrix, values

    def _pairs(self, names: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.where((values >= 0) & (names >= 0)[:, None], values * PAIR + names[:, None], -1)


def _cells_of(column: ContextColumn, texts: Sequence[str], cells: Sequence[Cells]) -> Sequence[str]:
    return [each.get(column.name, "") for each in cells] if column.name else texts


def places_in(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    if not len(known):
        return np.full(wanted.shape, -1)
    places = np.searchsorted(known, wanted) % len(known)
    return np.where(known[places] == wanted, places, -1)
