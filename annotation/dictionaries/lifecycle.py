"""Making, renaming and deleting dictionaries."""

from django.db import transaction

from annotation.accounts.models import User
from annotation.dictionaries.files import imports_into
from annotation.dictionaries.models import Revision, StoredDictionary
from annotation.jobs.control import cancel_all
from annotation.storage.names import tidy_name
from classifier.messages import InputError, gettext_noop


@transaction.atomic
def create_dictionary(name: str, *, by: User | None, project_id: int | None = None) -> StoredDictionary:
    """One that is made for no project is for everybody."""
    dictionary = StoredDictionary.objects.create(
        name=tidy_name(name), project_id=project_id, published=project_id is None
    )
    # The empty revision is there to be restored like any other.
    Revision.objects.create(dictionary=dictionary, number=0, author=by, added=0, removed=0)
    return dictionary


def rename_dictionary(dictionary: StoredDictionary, name: str) -> None:
    dictionary.name = tidy_name(name)
    dictionary.save(update_fields=["name"])


@transaction.atomic
def delete_dictionary(dictionary: StoredDictionary) -> None:
    if dictionary.projects.exists():
        raise InputError(gettext_noop("A project uses this dictionary. Switch it off there first."))
    cancel_all(imports_into(dictionary))
    dictionary.delete()
