"""A file's lines held by column, so that any total or list of rows takes a moment at any size."""

import json
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import md5
from typing import Any, NamedTuple, Self

import numpy as np

from annotation.labels.answers import Answer
from annotation.ledgers.lines import LedgerLine
from annotation.ledgers.values import RowValue
from annotation.rubricators.trees import Tree

PLAIN = ("item_id", "sheet", "row", "case_id", "label_id", "text_id")
"""The fields that are whole numbers, different in most rows."""


class Categories(NamedTuple):
    """A column of few different values."""

    values: list[Any]
    places: np.ndarray
    """Each row's place in `values`."""

    @classmethod
    def of(cls, cells: Iterable[Hashable]) -> Self:
        place: dict[Hashable, int] = {}
        places = np.array([place.setdefault(cell, len(place)) for cell in cells], np.int32)
        return cls(list(place), places)

    def mapped(self, convert: Callable[[Any], Hashable]) -> "Categories":
        converted = Categories.of(map(convert, self.values))
        return Categories(converted.values, converted.places[self.places])

    def paired(self, other: "Categories") -> "Categories":
        width = len(other.values)
        pairs, places = np.unique(self.places.astype(np.int64) * width + other.places, return_inverse=True)
        return Categories(
            [(self.values[at // width], other.values[at % width]) for at in pairs.tolist()], places
        )

    def where(self, test: Callable[[Any], bool]) -> np.ndarray:
        return np.array([test(value) for value in self.values], bool)[self.places]

    def cells(self, rows: Any) -> list[Any]:
        return [self.values[place] for place in self.places[rows].tolist()]


@dataclass
class Ledger:
    """It holds the codes that it speaks of, so it reads the same whatever becomes of the rubricator."""

    arrays: dict[str, np.ndarray]
    """The `PLAIN` fields, `amount`, `confidence`, `alternatives`, and the places of each of `categories`."""
    categories: dict[str, list[Any]]
    about: dict[str, Any]
    """`codes`, the rows of a `Tree`; `links`; and the `rubricator`, its id as `edition`, its `attributes`."""

    @classmethod
    def of(cls, lines: Sequence[LedgerLine], about: dict[str, Any]) -> Self:
        columns: dict[str, Any] = {
            name: [line[at] for line in lines] for at, name in enumerate(LedgerLine._fields)
        }
        answers, values = columns.pop("answer"), columns.pop("values")
        columns |= {name: [answer[at] for answer in answers] for at, name in enumerate(Answer._fields)}
        columns |= {f"value:{name}": [own[at] for own in values] for at, name in enumerate(about["links"])}
        arrays = {name: np.array([cell or 0 for cell in columns.pop(name)], np.int64) for name in PLAIN}
        arrays |= {name: np.array(columns.pop(name), float) for name in ("amount", "confidence")}
        padded = [(*codes, 0, 0, 0, 0)[:4] for codes in columns.pop("alternatives")]
        arrays["alternatives"] = np.array(padded, np.int64).reshape(-1)
        categories = {}
        for name, cells in columns.items():
            categories[name], arrays[name] = Categories.of(cells)
        return cls(arrays, categories, about)

    def __len__(self) -> int:
        return len(self.arrays["item_id"])

    @cached_property
    def tree(self) -> Tree:
        tree = Tree(self.about["codes"])
        tree.attribute_names = self.about["attributes"]
        return tree

    def column(self, name: str) -> Categories:
        return Categories(self.categories[name], self.arrays[name])

    @cached_property
    def codes(self) -> Categories:
        return self.column("code_id").mapped(lambda code_id: self.tree.code_of.get(code_id, ""))

    def values_of(self, attribute: str) -> Categories:
        """Of a linked attribute, as `RowValue`s."""
        return self.column(f"value:{attribute}").mapped(RowValue._make)

    def lines(self, rows: Any = slice(None)) -> Iterator[LedgerLine]:
        """`rows` are places in the file's order."""
        cells = {name: self.column(name).cells(rows) for name in self.categories}
        cells |= {name: self.arrays[name][rows].tolist() for name in PLAIN}
        cells["label_id"] = [label_id or None for label_id in cells["label_id"]]
        for name in ("amount", "confidence"):
            cells[name] = [None if cell != cell else cell for cell in self.arrays[name][rows].tolist()]
        padded = self.arrays["alternatives"].reshape(-1, 4)[rows].tolist()
        cells["alternatives"] = [tuple(filter(None, codes)) for codes in padded]
        count = len(padded)
        # A ledger that was signed before `Answer` gained a field lacks it.
        fields = [cells.get(name) or [Answer._field_defaults.get(name)] * count for name in Answer._fields]
        cells["answer"] = list(map(Answer, *fields))
        values = [self.values_of(attribute).cells(rows) for attribute in self.about["links"]]
        cells["values"] = list(zip(*values, strict=True)) or [()] * count
        return map(LedgerLine, *(cells[name] for name in LedgerLine._fields))

    def digest(self) -> str:
        """Of what a manager signs. A confidence that drifts with a retraining is not part of it."""
        digest = md5(usedforsecurity=False)
        titles = [self.tree.hierarchy[code].title for code in self.codes.values if code]
        digest.update(json.dumps([self.codes.values, titles, self.about["links"]]).encode())
        for name in ("code_id", "status", "decided_by", *(f"value:{name}" for name in self.about["links"])):
            digest.update(json.dumps(self.categories[name]).encode() + self.arrays[name].tobytes())
        for code in filter(None, self.codes.values):
            digest.update(json.dumps(self.tree.attributes(code)).encode())
        return digest.hexdigest()

    def packed(self) -> str:
        arrays = {
            name: [array.dtype.str, b64encode(zlib.compress(array.tobytes(), 1)).decode()]
            for name, array in self.arrays.items()
        }
        return json.dumps([arrays, self.categories, self.about])

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        arrays, categories, about = json.loads(packed)
        return cls(
            {
                name: np.frombuffer(zlib.decompress(b64decode(data)), kind)
                for name, (kind, data) in arrays.items()
            },
            {name: [tuple(v) if isinstance(v, list) else v for v in own] for name, own in categories.items()},
            about,
        )
