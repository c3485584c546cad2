"""Finding dictionaries and entries."""

from django.db.models import Case, QuerySet, Sum, When

from annotation.dictionaries.models import StoredDictionary, StoredEntry
from classifier.text.identity import fold


def all_dictionaries() -> QuerySet:
    """Each with its `size`, which the revisions give without counting the entries."""
    size = Sum("revisions__added") - Sum("revisions__removed")
    return StoredDictionary.objects.annotate(size=size).order_by("name", "pk")


def find_entries(entries: QuerySet[StoredEntry], query: str = "", kind: str = "") -> QuerySet[StoredEntry]:
    """Entries that mention the query, those whose own word starts with it first."""
    if kind:
        entries = entries.filter(kind=kind)
    sought = fold(query.replace("\0", ""))
    if not sought:
        return entries.order_by("sort_key", "id")
    nearness = Case(When(sort_key__startswith=sought, then=0), default=1)
    return entries.filter(folded__contains=sought).order_by(nearness, "sort_key", "id")
