"""The other columns of a project's rows: which there are, and which names have a value in one."""

from collections import Counter, defaultdict
from functools import lru_cache

from django.db.models import Q

from annotation.corpora.models import Item, Upload
from annotation.projects.models import Project
from classifier.text.identity import fold

GIVEN_CODE = "keta_given_code"
"""In place of a header: the code that a row came with."""
VALUES_OFFERED = 50
ROWS_SAMPLED = 300

UploadKey = tuple[int, object, int]
"""What tells one state of an upload's rows from another: its id, its time and its count of rows."""


def headers_of(project: Project) -> list[str]:
    return list(dict.fromkeys(header for upload in _uploads(project) for header in _headers(upload)))


def common_values(project: Project, header: str) -> list[str]:
    counts: Counter[str] = Counter()
    if header == GIVEN_CODE:
        given = project.cases.filter(rows__gt=0).exclude(given=[]).values_list("given", flat=True)
        counts.update(code for codes in given[: ROWS_SAMPLED * 10] for code, _ in codes)
    else:
        counts.update({value: len(ids) for value, ids in _items_by_value(_uploads(project), header).items()})
    return [value for value, _ in counts.most_common(VALUES_OFFERED)]


def with_value(project: Project, header: str, value: str) -> Q:
    """The cases with a row whose cell has these words, or whose own code begins so."""
    items = Item.objects.filter(counted=True)
    if header == GIVEN_CODE:
        upload_ids = [upload[0] for upload in _uploads(project)]
        items = items.filter(upload__in=upload_ids, given_code__istartswith=value)
    else:
        items = items.filter(pk__among=_items_with(_uploads(project), header, fold(value)))
    return Q(text__in=items.values("text"))


def _uploads(project: Project) -> tuple[UploadKey, ...]:
    names = Upload.objects.filter(
        corpus=project.corpus_id, purpose=Upload.Purpose.NAMES, state=Upload.State.IMPORTED
    )
    return tuple(names.order_by("pk").values_list("pk", "created_at", "rows"))


@lru_cache(maxsize=1000)
def _headers(upload: UploadKey) -> list[str]:
    """From rows all over the file, since sheets differ and a row keeps only its filled cells."""
    items = Item.objects.filter(upload=upload[0]).order_by("pk")
    ids = list(items.values_list("pk", flat=True))
    sample = Item.objects.filter(pk__among=ids[:: len(ids) // ROWS_SAMPLED + 1]).order_by("pk")
    rows = sorted(sample.values_list("cells", flat=True), key=len, reverse=True)
    return list(dict.fromkeys(header for cells in rows for header, _ in cells))


@lru_cache(maxsize=2)
def _items_by_value(uploads: tuple[UploadKey, ...], header: str) -> dict[str, list[int]]:
    """Cells never change, so they are read once. The databases cannot fold the letters inside JSON."""
    found = defaultdict(list)
    items = Item.objects.filter(upload__in=[upload[0] for upload in uploads])
    for item_id, cells in items.values_list("pk", "cells").iterator(5000):
        if value := dict(cells).get(header):
            found[value].append(item_id)
    return found


@lru_cache(maxsize=8)
def _items_with(uploads: tuple[UploadKey, ...], header: str, folded: str) -> list[int]:
    """A whole value finds only itself, so that «Office 1» does not bring «Office 12»."""
    cells = [(fold(value), ids) for value, ids in _items_by_value(uploads, header).items()]
    found = [ids for value, ids in cells if value == folded] or [
        ids for value, ids in cells if all(word in value for word in folded.split())
    ]
    return [item_id for ids in found for item_id in ids]
