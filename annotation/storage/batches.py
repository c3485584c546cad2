"""Small means of keeping queries on many rows quick."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from django.db.models import BigIntegerField, ExpressionWrapper, F

T = TypeVar("T")

BATCH = 500
"""Few enough rows that a reviewer's write does not wait long behind them."""


def batches(values: Iterable[T], size: int = BATCH) -> Iterator[list[T]]:
    remaining = iter(values)
    while batch := list(islice(remaining, size)):
        yield batch


def unindexed(column: str) -> ExpressionWrapper:
    """An integer column, hidden from a planner that would start from its index and then sort or scan."""
    return ExpressionWrapper(F(column) + 0, BigIntegerField())
