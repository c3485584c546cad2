"""Changes to a dictionary. They reach no model until they are saved as a revision."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation.dictionaries.models import SORT_KEY_LENGTH, StoredDictionary, StoredEntry
from annotation.dictionaries.snapshots import CONTENT, content_of, plain_entries
from annotation.storage.bulk import insert_rows
from classifier import dictionary as plain
from classifier.dictionary import Kind
from classifier.messages import InputError, gettext_noop
from classifier.text.identity import fold

# Up to this many, new entries are compared only with those of the same word.
FEW_ENTRIES = 5000


def check_entry(entry: plain.Entry) -> None:
    """Refuse an entry that says nothing about its word."""
    word = entry.word
    if entry.kind == Kind.SYNONYM and not entry.synonyms:
        raise InputError(gettext_noop("Give at least one synonym of “%(word)s”."), word=word)
    if entry.kind == Kind.ABBREVIATION and not entry.synonyms:
        raise InputError(gettext_noop("Say what “%(word)s” stands for."), word=word)
    if entry.kind == Kind.EXPLANATORY and not (
        entry.definition or entry.broader or entry.topics or entry.synonyms
    ):
        raise InputError(gettext_noop("Give “%(word)s” a definition, a broader word or a topic."), word=word)
    if entry.kind == Kind.SENTIMENT and not entry.polarity:
        raise InputError(gettext_noop("Choose the effect of “%(word)s”."), word=word)


def add_entries(dictionary: StoredDictionary, entries: Iterable[plain.Entry]) -> int:
    """Add those that the dictionary does not hold yet, and say how many they were."""
    new = unheld(dictionary, entries)
    insert_entries(dictionary, new)
    return len(new)


def unheld(dictionary: StoredDictionary, entries: Iterable[plain.Entry]) -> list[plain.Entry]:
    entries = list(dict.fromkeys(entries))
    held = dictionary.entries.drafted()
    if len(entries) <= FEW_ENTRIES:
        held = held.filter(sort_key__in={sort_key(entry) for entry in entries})
    known = set(plain_entries(held))
    return [entry for entry in entries if entry not in known]


def insert_entries(
    dictionary: StoredDictionary, entries: Iterable[plain.Entry], added_in: int | None = None
) -> None:
    fields = ["dictionary_id", "added_in", *CONTENT, "sort_key", "folded"]
    insert_rows(StoredEntry, fields, ((dictionary.pk, added_in, *stored_values(entry)) for entry in entries))


def stored_values(entry: plain.Entry) -> tuple[Any, ...]:
    searched = " | ".join((entry.word, *entry.synonyms, *entry.broader, *entry.topics))
    return (
        str(entry.kind),
        entry.word,
        entry.synonyms,
        entry.strength,
        entry.definition,
        entry.broader,
        entry.topics,
        str(entry.polarity or ""),
        sort_key(entry),
        fold(searched),
    )


def sort_key(entry: plain.Entry) -> str:
    return fold(entry.word)[:SORT_KEY_LENGTH]


@transaction.atomic
def remove_entries(entries: QuerySet[StoredEntry]) -> int:
    unsaved, _ = entries.filter(added_in=None).delete()
    return unsaved + entries.filter(removed_in=None).update(leaving=True)


@transaction.atomic
def replace_entry(entry: StoredEntry, content: plain.Entry) -> StoredEntry:
    """Returns the entry that now holds the content."""
    current = entry.dictionary.entries.drafted().filter(pk=entry.pk)
    before = plain_entries(current)
    if not before:
        raise InputError(
            gettext_noop("Somebody has changed this entry meanwhile. Reload the page to see it.")
        )
    if before != (content,):
        remove_entries(current)
        add_entries(entry.dictionary, [content])
    return entry_holding(entry.dictionary, content)


def entry_holding(dictionary: StoredDictionary, content: plain.Entry) -> StoredEntry:
    alike = dictionary.entries.drafted().filter(sort_key=sort_key(content))
    return next(entry for entry in alike if content_of(entry) == content)


@transaction.atomic
def set_strength(dictionary: StoredDictionary, entries: QuerySet[StoredEntry], strength: float) -> int:
    differing = entries.exclude(strength=strength)
    changed = [replace(entry, strength=strength) for entry in plain_entries(differing)]
    remove_entries(differing)
    add_entries(dictionary, changed)
    return len(changed)


@transaction.atomic
def discard_changes(entries: QuerySet[StoredEntry]) -> None:
    entries.filter(added_in=None).delete()
    entries.filter(leaving=True).update(leaving=False)
