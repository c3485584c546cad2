"""Making, renaming and deleting dictionaries."""

from django.db import transaction

from annotation.accounts.models import User
from annotation.dictionaries.files import imports_into
from annotation.dictionaries.models import Dictionary, Revision
from annotation.jobs.control import cancel
from classifier.messages import InputError, gettext_noop


@transaction.atomic
def create_dictionary(name: str, *, by: User) -> Dictionary:
    dictionary = Dictionary.objects.create(name=_tidy(name))
    # The empty revision is there to be restored like any other.
    Revision.objects.create(dictionary=dictionary, number=0, author=by, added=0, removed=0)
    return dictionary


def rename_dictionary(dictionary: Dictionary, name: str) -> None:
    dictionary.name = _tidy(name)
    dictionary.save(update_fields=["name"])


@transaction.atomic
def delete_dictionary(dictionary: Dictionary) -> None:
    if dictionary.projects.exists():
        raise InputError(gettext_noop("A project uses this dictionary. Switch it off there first."))
    for job in imports_into(dictionary).active():
        cancel(job)
    dictionary.delete()


def _tidy(name: str) -> str:
    if tidy := " ".join(name.replace("\0", "").split())[:200]:
        return tidy
    raise InputError(gettext_noop("Give the dictionary a name."))
