"""A name with the other columns of its row."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from classifier.text.identity import fold

Cells = Mapping[str, Any]
"""A row's other cells, by their columns' names."""
NO_CELLS: Cells = {}


class Record(NamedTuple):
    text: str
    context: Cells = NO_CELLS


AnyRecord = str | Record | Mapping[str, Any]
"""A bare name, a record, or a mapping that has the name under "text" and the other columns beside it."""


def record_of(given: AnyRecord) -> Record:
    if isinstance(given, str):
        return Record(given)
    return given if isinstance(given, Record) else Record(given["text"], given)


def texts_of(records: Iterable[AnyRecord]) -> list[str]:
    return [each if isinstance(each, str) else record_of(each).text for each in records]


def cells_in(context: Cells, columns: Sequence[str]) -> dict[str, str]:
    """The filled cells of these columns, as text. Case and spacing of a column's name don't matter."""
    found = ((column, text_in(context[name])) for column, name in _matched(tuple(context), tuple(columns)))
    return {column: text for column, text in found if text}


def key_of(text: str, cells: Cells, columns: Sequence[str]) -> str:
    """What the rows share that a model of these columns cannot tell apart. No folded text has a tab."""
    return "\t".join([fold(text), *(fold(cells.get(column, "")) for column in columns)])


@lru_cache(maxsize=256)
def _matched(names: tuple[str, ...], columns: tuple[str, ...]) -> list[tuple[str, str]]:
    name_of = {fold(str(name)): name for name in reversed(names)} | {name: name for name in names}
    found = ((column, name_of.get(column, name_of.get(fold(column)))) for column in columns)
    return [(column, name) for column, name in found if name is not None]


def text_in(cell: Any) -> str:
    # A data frame gives NaN for an empty cell, and 101.0 for 101 in a column that has one.
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() else str(cell)
    return "" if cell is None else str(cell).strip()
