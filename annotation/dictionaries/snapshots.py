"""Stored dictionaries as the library's plain values."""

from collections.abc import Iterable

from django.db.models import QuerySet

from annotation.dictionaries.models import StoredDictionary, StoredEntry
from classifier import dictionary as plain

CONTENT = ("kind", "word", "synonyms", "strength", "definition", "broader", "topics", "polarity")


def plain_entry(
    kind: str,
    word: str,
    synonyms: Iterable[str] = (),
    strength: float = 1.0,
    definition: str = "",
    broader: Iterable[str] = (),
    topics: Iterable[str] = (),
    polarity: str | None = None,
) -> plain.Entry:
    effect = plain.Polarity(polarity) if polarity else None
    return plain.Entry(
        plain.Kind(kind), word, tuple(synonyms), strength, definition, tuple(broader), tuple(topics), effect
    )


def content_of(entry: StoredEntry) -> plain.Entry:
    return plain_entry(*(getattr(entry, name) for name in CONTENT))


def plain_entries(entries: QuerySet[StoredEntry]) -> tuple[plain.Entry, ...]:
    return tuple(plain_entry(*content) for content in entries.order_by("id").values_list(*CONTENT))


def snapshots(dictionaries: Iterable[StoredDictionary]) -> list[plain.Dictionary]:
    """Each dictionary at the revision that its object holds, whatever has been saved since."""
    return [
        plain.Dictionary(d.name, plain_entries(d.entries.at(d.revision)), d.revision) for d in dictionaries
    ]


def draft_snapshot(dictionary: StoredDictionary) -> plain.Dictionary:
    return plain.Dictionary(
        dictionary.name, plain_entries(dictionary.entries.drafted()), dictionary.revision + 1
    )
