"""Dictionary files: tables, lines such as «лэптоп = ноутбук», and MyThes thesauri."""

from pathlib import Path

from classifier.dictionary import Dictionary, Kind
from workbooks.dictionaries.reader import scan_dictionary
from workbooks.dictionaries.writer import write_dictionary

__all__ = ["read_dictionary", "write_dictionary"]


def read_dictionary(path: Path | str, name: str | None = None, kind: Kind | None = None) -> Dictionary:
    """`kind` is for rows that do not show their own. Raises `RowProblems` with every faulty row."""
    return scan_dictionary(path, name, kind).dictionary()
