"""Twins, or near-identical texts: the same words, whatever their order, endings, numbers and punctuation."""

from collections.abc import Collection
from hashlib import blake2b
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from annotation.labels.models import LABELLED, Case, Label, TwinGroup
from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows
from classifier.likeness import stems_of


def twin_key_of(folded: str) -> int:
    key = " ".join(sorted(set(stems_of(folded)))) or folded
    return int.from_bytes(blake2b(key.encode(errors="replace"), digest_size=8).digest(), signed=True)


def labelled_cases(project: Project | int, keys: Collection[int]) -> QuerySet[Case]:
    """Texts whose own labels collide are left out until that is settled."""
    cases = Case.objects.filter(LABELLED, project=project, twin_key__among=keys, code__isnull=False)
    return cases.exclude(conflict=Case.Conflict.LABELS)


def regroup(project: Project, keys: Collection[int]) -> None:
    """List the keys whose texts now have different codes, and drop those that no longer do."""
    if not keys:
        return
    mixed = [(project.pk, *group) for group in _mixed(project.pk, list(keys))]
    if settled := set(keys) - {group[1] for group in mixed}:
        project.twin_groups.filter(twin_key__among=settled).delete()
    counts = ["texts", "affected"]
    insert_rows(
        TwinGroup,
        ["project_id", "twin_key", *counts],
        mixed,
        unique=["project_id", "twin_key"],
        update=counts,
    )


def _mixed(project_id: int, keys: list[int]) -> QuerySet[Any]:
    groups = labelled_cases(project_id, keys).values("twin_key")
    counted = groups.annotate(
        codes=Count("code", distinct=True),
        unruled=Count("id", filter=~Q(decision__source=Label.Source.ADJUDICATOR)),
        texts=Count("id"),
        total=Sum("affected"),
    )
    return counted.filter(codes__gt=1, unruled__gt=0).values_list("twin_key", "texts", "total")
