"""Near-identical texts: the same words, whatever their order, endings, numbers and punctuation."""

import re
from collections.abc import Collection
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from annotation.labels.models import Case, TwinGroup
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows
from classifier.text import get_language

LETTERS = re.compile(r"[^\W\d_]{2,}")


@lru_cache(maxsize=200_000)
def _stem(word: str) -> str:
    # One corpus mixes alphabets, and a name's shape must not change with the project's language.
    return get_language("en" if word.isascii() else "ru").stems([word])[0]


def stems_of(folded: str) -> list[str]:
    return [_stem(word) for word in LETTERS.findall(folded)]


def shape_of(folded: str) -> int:
    key = " ".join(sorted(set(stems_of(folded)))) or folded
    return int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=8).digest(), signed=True)


def labelled_cases(project: Project | int, shapes: Collection[int]) -> QuerySet[Case]:
    """Texts whose own labels collide are left out until that is settled."""
    cases = Case.objects.filter(project=project, labelled=True, shape__among=shapes, code__isnull=False)
    return cases.exclude(conflict=Case.Conflict.LABELS)


def regroup(project: Project, shapes: Collection[int]) -> None:
    """List the shapes whose texts now have different codes, and drop those that no longer do."""
    if not shapes:
        return
    mixed = [(project.pk, *group) for group in _mixed(project.pk, list(shapes))]
    if settled := set(shapes) - {group[1] for group in mixed}:
        project.twin_groups.filter(shape__among=settled).delete()
    counts = ["texts", "affected"]
    insert_rows(
        TwinGroup, ["project_id", "shape", *counts], mixed, unique=["project_id", "shape"], update=counts
    )


def _mixed(project_id: int, shapes: list[int]) -> QuerySet[Any]:
    groups = labelled_cases(project_id, shapes).values("shape")
    counted = groups.annotate(
        codes=Count("code", distinct=True),
        unruled=Count("id", filter=Q(ruled=False)),
        texts=Count("id"),
        total=Sum("affected"),
    )
    return counted.filter(codes__gt=1, unruled__gt=0).values_list("shape", "texts", "total")
