"""Saving a dictionary's changes, and going back to an earlier revision."""

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal

from annotation.accounts.models import User
from annotation.dictionaries.drafts import insert_entries
from annotation.dictionaries.models import EntryQuerySet, Revision, StoredDictionary
from annotation.dictionaries.snapshots import plain_entries
from classifier.messages import InputError, gettext_noop

revision_saved = Signal()
"""Sent with `dictionary` and `by`, inside the transaction that saves."""


@transaction.atomic
def save_changes(
    dictionary: StoredDictionary, *, by: User | None, only: EntryQuerySet | None = None
) -> Revision:
    number = _next_number(dictionary)
    changes = (dictionary.entries.all() if only is None else only).unsaved()
    added = changes.filter(added_in=None).update(added_in=number)
    removed = changes.filter(leaving=True).update(removed_in=number, leaving=False)
    if not added and not removed:
        raise InputError(gettext_noop("The dictionary has no unsaved changes."))
    return _record(Revision(dictionary=dictionary, number=number, author=by, added=added, removed=removed))


@transaction.atomic
def restore_revision(revision: Revision, *, by: User) -> Revision:
    """Make a new revision with the old one's entries, so that the restoring can itself be undone."""
    dictionary = revision.dictionary
    number = _next_number(dictionary)
    if dictionary.entries.unsaved().exists():
        raise InputError(gettext_noop("Save or discard the unsaved changes before you restore a revision."))
    returning = plain_entries(dictionary.entries.at(revision.number).filter(removed_in__isnull=False))
    removed = dictionary.entries.saved().filter(added_in__gt=revision.number).update(removed_in=number)
    insert_entries(dictionary, returning, added_in=number)
    return _record(
        Revision(
            dictionary=dictionary,
            number=number,
            author=by,
            added=len(returning),
            removed=removed,
            restores=revision.number,
        )
    )


def _next_number(dictionary: StoredDictionary) -> int:
    # The update locks the row, so two saves cannot take the same number.
    StoredDictionary.objects.filter(pk=dictionary.pk).update(revision=F("revision") + 1)
    return StoredDictionary.objects.get(pk=dictionary.pk).revision


def _record(revision: Revision) -> Revision:
    revision.save()
    revision.dictionary.revision = revision.number
    revision_saved.send(StoredDictionary, dictionary=revision.dictionary, by=revision.author)
    return revision
