"""Stored files that nothing needs any more."""

from collections.abc import Iterable
from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone


def stray_files(folder: str, wanted: Iterable[str], older_than: timedelta) -> list[str]:
    """A file is stored before the row that names it, so a young one may still be claimed."""
    try:
        stored = {f"{folder}/{name}" for name in default_storage.listdir(folder)[1]}
    except FileNotFoundError:
        return []
    cutoff = timezone.now() - older_than
    return [name for name in stored - set(wanted) if default_storage.get_modified_time(name) < cutoff]
