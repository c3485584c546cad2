"""A dictionary as a table that reads back unchanged."""

from collections.abc import Iterable
from typing import IO

from classifier.dictionary import Entry
from workbooks.dictionaries.rows import COMMAS
from workbooks.tables import write_table

HEADER = ["kind", "word", "synonyms", "strength", "definition", "broader", "topics", "polarity"]


def write_dictionary(out: IO[bytes], entries: Iterable[Entry], format: str = "xlsx") -> None:
    values = ([getattr(entry, name) for name in HEADER] for entry in entries)
    rows = ([_joined(value) if isinstance(value, tuple) else value for value in row] for row in values)
    write_table(out, HEADER, rows, format)


def _joined(words: tuple[str, ...]) -> str:
    # A closing bar shows that a lone phrase's commas are its own.
    return "|".join(words) + ("|" if len(words) == 1 and COMMAS.search(words[0]) else "")
