"""A project's rules as its cases see them: on today's codes, which are known by their ids."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from django.db.models import Max, QuerySet

from annotation.corpora.models import Item
from annotation.labels.models import Case, RuleList
from annotation.labels.successors import ProjectCodes
from annotation.projects.models import Project
from annotation.rubricators.models import Rubricator
from annotation.rubricators.trees import Tree, tree_of
from classifier.records import NO_CELLS, Cells
from classifier.rules.column_index import Memo
from classifier.rules.rule import GIVE, NEVER, WITHIN, Rule
from classifier.rules.rulebook import Rulebook
from classifier.status import NO_EFFECT, RuleEffect


class CaseEffects(NamedTuple):
    name: RuleEffect
    rows: dict[int, RuleEffect]
    """By item, for the rows whose other columns make a difference."""

    def of(self, item_id: int) -> RuleEffect:
        return self.rows.get(item_id, self.name)


NO_EFFECTS = CaseEffects(NO_EFFECT, {})


class ProjectRules:
    def __init__(self, rules: Sequence[Rule], tree: Tree, language: str) -> None:
        self.book, self.tree = Rulebook(rules, tree.hierarchy, language), tree
        self._by_ids = Memo(self._recoded)
        limits = [rule for rule in rules if rule.action in (WITHIN, NEVER)]
        # A split code limits the choice too, where its rule comes first.
        shaping = rules if any(rule.action == GIVE and len(rule.codes) > 1 for rule in rules) else limits
        content = repr([language, *((rule.action, rule.codes, rule.conditions) for rule in shaping)])
        self.stamp = blake2b(content.encode(), digest_size=6).hexdigest() if shaping else ""
        """Changes when predictions must."""
        self.limits_rows = any(each.column for rule in shaping for each in rule.conditions)
        """Whether rows of one name may need different predictions."""

    def effect(self, folded: str, cells: Cells = NO_CELLS) -> RuleEffect:
        return self._by_ids[self.book.effect(folded, cells)]

    def effects_in(
        self, case_ids: Collection[int], item_ids: Collection[int] | None = None
    ) -> dict[int, CaseEffects]:
        """By case, for these of their rows or for all that count."""
        cases = Case.objects.filter(pk__among=case_ids).values_list("pk", "text_id", "text__folded")
        found = {pk: CaseEffects(self.effect(folded), {}) for pk, _, folded in cases}
        if asked := {text_id: (pk, folded) for pk, text_id, folded in cases if self.book.reads_cells(folded)}:
            items = Item.objects.filter(text_id__among=asked)
            items = items.filter(counted=True) if item_ids is None else items.filter(pk__among=item_ids)
            for item_id, text_id, cells in items.values_list("pk", "text_id", "cells"):
                pk, folded = asked[text_id]
                if (effect := self.effect(folded, dict(cells))) != found[pk].name:
                    found[pk].rows[item_id] = effect
        return found

    def _recoded(self, effect: RuleEffect) -> RuleEffect:
        allows, code_of = effect.allows, self.tree.code_of
        return effect._replace(
            code=self.tree.id_of.get(effect.code),
            allows=allows and (lambda code_id: allows(code_of.get(code_id))),
        )


def rules_in_force(project: Project) -> ProjectRules | None:
    """Those that the cases follow. A job puts a new list in force, and never while a file is written."""
    return _last_of(project, RuleList.objects.filter(project=project, in_force=True))


def latest_rules(project: Project) -> ProjectRules | None:
    """As they were last saved."""
    return _last_of(project, RuleList.objects.filter(project=project))


def followed(project: Project, states: Iterable[Any]) -> list[Rule]:
    """Stored rules, whose codes are ids of any edition, with the codes that stand for those today."""
    stored, codes = list(map(Rule.restored, states)), ProjectCodes(project)
    code_ids = {int(code_id) for rule in stored for code_id in rule.codes}
    codes.look_up(code_ids)
    earlier = Rubricator.objects.filter(codes__id__among=code_ids - codes.current).distinct()
    trees = [tree_of(rubricator) for rubricator in earlier] if code_ids - codes.current else []

    def today(rule: Rule, code_id: int) -> list[str]:
        if rule.action == GIVE or code_id in codes.current:
            return [codes.code_of[heir] for heir in codes.successors(code_id)]
        # A key maps the codes of a branch one by one, and may scatter them.
        branch = [
            below
            for tree in trees
            if code_id in tree.code_of
            for below in tree.branch_ids(tree.code_of[code_id])
        ]
        codes.look_up(branch)
        heirs = {codes.code_of[heir] for below in branch for heir in codes.successors(below)}
        return _as_branches(heirs, project.tree())

    return [
        replace(
            rule, codes=tuple(dict.fromkeys(code for old in rule.codes for code in today(rule, int(old))))
        )
        for rule in stored
    ]


def _as_branches(codes: set[str], tree: Tree) -> list[str]:
    """The fewest branches that hold these codes."""
    lineages = {code: [node.code for node in tree.hierarchy.lineage(code)] for code in codes}
    return sorted(code for code, lineage in lineages.items() if codes.isdisjoint(lineage[:-1]))


def _last_of(project: Project, lists: QuerySet[RuleList]) -> ProjectRules | None:
    key = lists.order_by("-pk").values_list("pk", "created_at", "size").first()
    if key is None or not key[-1] or project.rubricator_id is None:
        return None
    last_move = project.successions.aggregate(last=Max("pk"))["last"]
    try:
        return _compiled(project, project.tree(), key[0], (key, last_move))
    except RuleList.DoesNotExist:  # A newer one has just taken its place.
        return _last_of(project, lists)


@lru_cache(maxsize=8)
def _compiled(project: Project, tree: Tree, list_id: int, version: object) -> ProjectRules:
    stored = RuleList.objects.get(pk=list_id)
    return ProjectRules(followed(project, stored.rules), tree, stored.language)
