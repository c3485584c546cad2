"""Code search for the desk: the rubricator's own, and the names that were given each code before."""

import threading
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from django.db.models.functions import Left
from rapidfuzz import process
from rapidfuzz.distance import OSA

from annotation.labels.models import LABELLED, Case, Label, OtherCode
from annotation.projects.models import Project
from annotation.rubricators.search import search_codes
from classifier.hierarchy import Node
from classifier.likeness import stems_of
from classifier.text.identity import fold

FOUND = 20
BY_DECISIONS = 4
NEWEST_LABELS = 50_000
NAMES_CHECKED = 200
CHARACTERS = 300
SHORTEST_BEGINNING = 3
LATE_COMMITS = 100
"""A label may be committed after one with a higher id, so the last few are read again."""


class Found(NamedTuple):
    code_id: int
    names: list[str]
    """Earlier names with the typed words that have this code."""


def find_codes(project: Project, query: str) -> list[Found]:
    if project.rubricator is None:
        return []
    tree = project.tree()
    by_title = [tree.id_of[node.code] for node in search_codes(project.rubricator, query, FOUND)]
    names = _decided_names(project, query)
    commonest = sorted(names, key=lambda code_id: -len(names[code_id]))
    # The best title stays on top if it holds every typed word; else earlier decisions know better.
    best = [code_id for code_id in by_title[:1] if _names_it(query, tree.node(code_id))]
    ordered = dict.fromkeys([*best, *commonest[:BY_DECISIONS], *by_title, *commonest])
    return [Found(code_id, names.get(code_id, [])) for code_id in ordered if code_id in tree.code_of][:FOUND]


def _names_it(query: str, node: Node) -> bool:
    return fold(node.code).startswith(fold(query)) or set(stems_of(fold(query))) <= set(
        stems_of(fold(node.title))
    )


def _decided_names(project: Project, query: str) -> dict[int, list[str]]:
    stems = stems_of(fold(query[:CHARACTERS]))
    case_ids = _index_of(project.pk, project.created_at).newest_with(stems) if stems else []
    names = defaultdict(list)
    # The index only points at cases; what they say now is read afresh, so undo needs no upkeep.
    cases = Case.objects.filter(pk__among=case_ids)
    found = [
        *cases.filter(LABELLED, code__isnull=False).values_list("code_id", "text__name"),
        *OtherCode.objects.filter(case_id__among=case_ids).values_list("code_id", "case__text__name"),
    ]
    for code_id, name in sorted(found, key=lambda pair: len(pair[1])):
        names[code_id].append(name)
    return names


class NameIndex:
    """The project's labelled cases by the stems of their names. It catches up before each search."""

    def __init__(self, project_id: int) -> None:
        self.project_id = project_id
        # By first letter, then by stem.
        self.holders: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.last_label = 0
        self.lock = threading.Lock()

    def newest_with(self, stems: list[str]) -> list[int]:
        """The cases that have all the stems."""
        with self.lock:
            self._catch_up()
            first, *others = sorted(map(self._holding, stems), key=len)
            return sorted(first.intersection(*others))[-NAMES_CHECKED:]

    def _holding(self, stem: str) -> set[int]:
        """A stem that no name has may be unfinished, or else mistyped."""
        alike = self.holders.get(stem[0], {})
        if stem in alike or len(stem) < SHORTEST_BEGINNING:
            return alike.get(stem, set())
        meant = [each for each in alike if each.startswith(stem)]
        if not meant and len(stem) > SHORTEST_BEGINNING:
            meant = [
                match[0] for match in process.extract(stem, list(alike), scorer=OSA.distance, score_cutoff=1)
            ]
        return set().union(*(alike[each] for each in meant))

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
