"""Finding the names that a project has labelled by their words, and the codes that they were given."""

import threading
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.db.models.functions import Left
from rapidfuzz import process
from rapidfuzz.distance import OSA

from annotation.labels.models import LABELLED, Case, Label, OtherCode
from annotation.labels.twins import stems_of
from annotation.projects.models import Project
from classifier.text.identity import fold

NEWEST_LABELS = 50_000
NAMES_CHECKED = 200
CHARACTERS = 300
SHORTEST_BEGINNING = 3
LATE_COMMITS = 100
"""A label may be committed after one with a higher id, so the last few are read again."""


class LabelledNames(NamedTuple):
    by_code: dict[int, list[str]]
    by_typo: bool


def labelled_names(project: Project, query: str) -> LabelledNames:
    """Those that have every typed word, the shortest first."""
    stems = stems_of(fold(query[:CHARACTERS]))
    case_ids, by_typo = _index_of(project.pk, project.created_at).newest_with(stems) if stems else ([], False)
    names = defaultdict(list)
    # The index only points at cases; what they say now is read afresh, so undo needs no upkeep.
    cases = Case.objects.filter(pk__among=case_ids)
    found = [
        *cases.filter(LABELLED, code__isnull=False).values_list("code_id", "text__name"),
        *OtherCode.objects.filter(case_id__among=case_ids).values_list("code_id", "case__text__name"),
    ]
    for code_id, name in sorted(found, key=lambda pair: len(pair[1])):
        names[code_id].append(name)
    return LabelledNames(dict(names), by_typo)


class NameIndex:
    """The project's labelled cases by the stems of their names. It catches up before each search."""

    def __init__(self, project_id: int) -> None:
        self.project_id = project_id
        # By first letter, then by stem.
        self.holders: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.last_label = 0
        self.lock = threading.Lock()

    def newest_with(self, stems: list[str]) -> tuple[list[int], bool]:
        """The cases that have all the stems, and whether some stem had to be taken for a typo."""
        with self.lock:
            self._catch_up()
            holders, typos = zip(*map(self._holding, stems), strict=True)
            first, *others = sorted(holders, key=len)
            return sorted(first.intersection(*others))[-NAMES_CHECKED:], any(typos)

    def _holding(self, stem: str) -> tuple[set[int], bool]:
        """A stem that no name has may be unfinished, or else mistyped."""
        alike = self.holders.get(stem[0], {})
        if stem in alike or len(stem) < SHORTEST_BEGINNING:
            return alike.get(stem, set()), False
        meant = [each for each in alike if each.startswith(stem)]
        if by_typo := not meant and len(stem) > SHORTEST_BEGINNING:
            meant = [
                match[0] for match in process.extract(stem, list(alike), scorer=OSA.distance, score_cutoff=1)
            ]
        return set().union(*(alike[each] for each in meant)), by_typo

    def _catch_up(self) -> None:
        newest = Label.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
        if newest == self.last_label:
            return
        labels = Label.objects.filter(pk__range=(self.last_label - LATE_COMMITS, newest)).order_by("-pk")
        own = labels.in_project(self.project_id)
        for case_id, folded in own.values_list("case_id", Left("case__text__folded", CHARACTERS))[
            :NEWEST_LABELS
        ]:
            for stem in stems_of(folded):
                self.holders[stem[0]][stem].add(case_id)
        self.last_label = newest


@lru_cache(maxsize=8)
def _index_of(project_id: int, created_at: object) -> NameIndex:
    return NameIndex(project_id)
