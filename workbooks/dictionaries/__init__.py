"""Dictionary files: tables, lines such as «лэптоп = ноутбук», and MyThes thesauri."""

from pathlib import Path

from classifier.dictionary import Dictionary, Kind
from classifier.messages import InputError, gettext_noop
from workbooks.dictionaries.mythes import is_mythes, mythes_entries
from workbooks.dictionaries.tables import table_entries, write_dictionary
from workbooks.formats.opener import open_book

__all__ = ["read_dictionary", "write_dictionary"]


def read_dictionary(path: Path | str, name: str | None = None, kind: Kind | None = None) -> Dictionary:
    """`kind` is for rows that do not show their own. Raises `RowProblems` with every faulty row."""
    with open_book(path, name) as book:
        entries = tuple(mythes_entries(book) if is_mythes(book) else table_entries(book, kind))
    if not entries:
        raise InputError(
            gettext_noop(
                "%(name)s holds no entries. Write lines such as «laptop = notebook», or give it a header "
                'such as "word, synonyms" or "stop words".'
            ),
            name=book.name,
        )
    return Dictionary(Path(book.name.removesuffix(".gz")).stem, entries)
