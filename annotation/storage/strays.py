"""Stored files that nothing needs any more."""

from collections.abc import Iterable
from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone


def delete_strays(folder: str, wanted: Iterable[str], older_than: timedelta) -> int:
    """Returns how many there were. Young files stay, since a file is stored before the row that names it."""
    try:
        stored = {f"{folder}/{name}" for name in default_storage.listdir(folder)[1]}
    except FileNotFoundError:
        return 0
    cutoff = timezone.now() - older_than
    strays = [name for name in stored - set(wanted) if default_storage.get_modified_time(name) < cutoff]
    for name in strays:
        default_storage.delete(name)
    return len(strays)
