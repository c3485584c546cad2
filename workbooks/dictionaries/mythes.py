"""LibreOffice's thesauri: an encoding, then `word|count` and that many lines of `(relation)|word|word`."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from classifier.dictionary import Entry, Kind
from classifier.messages import InputError, gettext_noop
from workbooks.formats.book import Book
from workbooks.formats.text import TextFile, damaged

HEAD = re.compile(r"([\w-]+)\s*\n[^|\n]*\|\d+\s*\n")
# A relation opens its line in the Russian thesaurus, and follows each word in the English one.
RELATED_WORD = re.compile(r"(.*?)\s*(?:\(([^()]*)\))?", re.S)
STRENGTHS = {"сходный термин": 0.5, "similar term": 0.5, "связанный термин": 0.3, "related term": 0.3}
BROADER = {"generic term", "общий термин", "гипероним"}
OPPOSITE = {"antonym", "антоним"}


def is_mythes(book: Book) -> bool:
    return book.format == "csv" and bool(HEAD.fullmatch("".join(islice(_file(book).lines(), 2))))


def mythes_meanings(book: Book) -> Iterator[tuple[int, str, list[Entry]]]:
    """Each line of a meaning, with its number and its entries."""
    lines = ((number, line.strip()) for number, line in enumerate(_file(book).lines(), 1) if line.strip())
    for number, line in islice(lines, 1, None):
        word, _, count = line.rpartition("|")
        if not count.isdecimal():
            raise InputError(
                gettext_noop(
                    "Line %(line)s of %(name)s should be a word and its number of meanings, as in table|2."
                ),
                line=number,
                name=book.name,
            )
        meanings = list(islice(lines, int(count[:9])))
        if len(meanings) < int(count[:9]):
            raise damaged(book.name)
        for row, meaning in meanings:
            yield row, meaning, list(_entries(word.strip(), meaning))


def with_stated_encoding(book: Book) -> Book:
    """A thesaurus names its encoding in its first line, which settles a doubt about it."""
    try:
        stated = codecs.lookup(next(_file(book).lines()).strip().removeprefix("microsoft-")).name
    except LookupError:
        return book
    # A file that was saved again as Unicode still names its old encoding.
    if (book.encoding or "").startswith("utf") or stated.startswith("utf"):
        return book
    return replace(book, encoding=TextFile.open(book.path, book.name, stated).encoding, encoding_options=[])


def _file(book: Book) -> TextFile:
    return TextFile(book.path, book.name, book.encoding or "utf-8")


def _entries(word: str, meaning: str) -> Iterator[Entry]:
    opening, *others = meaning.split("|")
    by_strength: dict[float, list[str]] = {}
    broader = []
    for other in others:
        found = RELATED_WORD.fullmatch(other.strip())
        term, relation = (found[1], found[2] or opening.strip("() ")) if found else ("", "")
        if relation in BROADER:
            broader.append(term)
        elif term and term != word and relation not in OPPOSITE:
            by_strength.setdefault(STRENGTHS.get(relation, 1.0), []).append(term)
    if word:
        yield from (
            Entry(Kind.SYNONYM, word, tuple(terms), strength) for strength, terms in by_strength.items()
        )
        if broader:
            yield Entry(Kind.EXPLANATORY, word, broader=tuple(broader))
