"""What rules take in a project as it is now, and where people and files say otherwise."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Any, NamedTuple

from django.db.models import Q

from annotation.corpora.models import Item, Upload
from annotation.labels.project_rules import ProjectRules
from annotation.labels.verdict import NO_LABELS, Verdict, verdicts_for
from annotation.projects.models import Project
from annotation.storage.batches import batches
from annotation.training.versions.store import language_of
from classifier.rules.rule import GIVE, MOST_RULES, NAME, REVIEW, Rule
from classifier.rules.rulebook import Rulebook
from classifier.status import RuleEffect

SHOWN = 20
ROWS_AND_EXAMPLES = Q(counted=True) | Q(
    upload__purpose=Upload.Purpose.EXAMPLES, upload__state__in=Upload.IN_FORCE
)
LabelsByCode = dict[str | None, set[int | None]]
"""The code ids of a name's imported labels, by the code that their rows came with."""


class NameMet(NamedTuple):
    rows: int
    case_id: int
    name: str
    code_id: int | None
    """The code that it has now or, against a rule, the one that was given."""


@dataclass
class NameCount:
    amount: float = 0.0
    met: dict[tuple[int, int | None], NameMet] = field(default_factory=dict)
    """By case and code."""

    def add(self, name: NameMet, amount: float) -> None:
        before = self.met.get(key := (name.case_id, name.code_id))
        self.met[key] = name._replace(rows=before.rows + name.rows) if before else name
        self.amount += amount

    @property
    def case_ids(self) -> set[int]:
        return {case_id for case_id, _ in self.met}

    @property
    def names(self) -> int:
        return len(self.case_ids)

    @property
    def rows(self) -> int:
        return sum(name.rows for name in self.met.values())

    @property
    def largest(self) -> list[NameMet]:
        return nlargest(SHOWN, self.met.values(), key=lambda name: (name.rows, -name.case_id))


@dataclass
class Reach:
    taken: NameCount = field(default_factory=NameCount)
    """Rows that it codes, sends to review or limits."""
    recoded: NameCount = field(default_factory=NameCount)
    """Those of them that have another code now, or a forbidden one."""
    contradicted: NameCount = field(default_factory=NameCount)
    """Imported labels that it outranks, with the rows that came with them."""
    confirmed: NameCount = field(default_factory=NameCount)
    overruled: NameCount = field(default_factory=NameCount)
    """People's decisions for it, and against it."""

    @property
    def decided(self) -> int:
        return len(self.confirmed.case_ids | self.overruled.case_ids)


def cases_within_reach(project: Project, rules: Collection[Rule], language: str) -> list[int]:
    """Those whose name meets all that one of the rules asks of a name."""
    tests = {tuple(each for each in rule.conditions if each.column == NAME) for rule in rules}
    if not tests or () in tests:
        return list(project.cases.values_list("pk", flat=True)) if tests else []
    hierarchy, found = project.tree().hierarchy, []
    books = [
        Rulebook([Rule(REVIEW, (), each) for each in part], hierarchy, language)
        for part in batches(tests, MOST_RULES)
    ]
    for pk, folded in project.cases.values_list("pk", "text__folded").iterator(10_000):
        if any(book.effect(folded).review for book in books):
            found.append(pk)
    return found


def reach_of(
    project: Project, rules: Sequence[Rule], places: Collection[int] | None = None
) -> dict[int, Reach]:
    """For the rules at these places of a list, which need not be saved. An earlier rule keeps its rows."""
    reaches = {place: Reach() for place in (range(len(rules)) if places is None else places)}
    if not reaches:
        return reaches
    language = language_of(project)
    together = ProjectRules(rules, project.tree(), language)
    alone = {
        place: ProjectRules([Rule(rules[place].action, rules[place].codes)], together.tree, language).effect(
            ""
        )
        for place in reaches
        if rules[place].action != GIVE
    }
    case_ids = sorted(cases_within_reach(project, [rules[place] for place in reaches], language))
    for batch in batches(case_ids, 5000):
        verdicts = verdicts_for(project, batch)
        for case, rows in _rows(project, batch, together):
            verdict = verdicts.get(case.pk, NO_LABELS)
            labels = _labels_by_code(verdict, {item.given_code for item, _ in rows}, together.tree.code_of)
            for item, effect in rows:
                for place in filter(reaches.__contains__, effect.rules):
                    _count(reaches[place], alone.get(place, effect), case, item, verdict, labels)
    return reaches


def _rows(
    project: Project, case_ids: list[int], rules: ProjectRules
) -> Iterator[tuple[Any, list[tuple[Any, RuleEffect]]]]:
    fields = "pk", "text_id", "text__name", "text__folded", "code_id"
    cases = list(project.cases.filter(pk__among=case_ids).values_list(*fields, named=True))
    items = Item.objects.filter(ROWS_AND_EXAMPLES, text_id__among=[case.text_id for case in cases])
    of_text, cells = defaultdict(list), ["cells"] if rules.book.columns else []
    for item in items.values_list("pk", "text_id", "counted", "amount", "given_code", *cells, named=True):
        of_text[item.text_id].append(item)
    for case in cases:
        by_name = rules.effect(case.text__folded)
        rows = [
            (item, rules.effect(case.text__folded, dict(item.cells)) if cells else by_name)
            for item in of_text[case.text_id]
        ]
        yield case, rows


def _labels_by_code(verdict: Verdict, given: set[str], code_of: Mapping[int, str]) -> LabelsByCode:
    """One that no row came with, such as a correction, is the whole name's."""
    labels: LabelsByCode = defaultdict(set)
    for claim in verdict.imports:
        code = code_of.get(claim.code_id or 0)
        labels[code if code in given else None].add(claim.code_id)
    return labels


def _count(
    reach: Reach, effect: RuleEffect, case: Any, item: Any, verdict: Verdict, labels: LabelsByCode
) -> None:
    def add(count: NameCount, code_id: int | None, rows: int = int(item.counted)) -> None:
        name = NameMet(rows, case.pk, case.text__name, code_id)
        count.add(name, (item.counted and item.amount) or 0)

    def fits(code_id: int | None) -> bool:
        return code_id == effect.code if effect.code else bool(effect.among([(code_id,)]))

    own = verdict.by_row.get(item.pk)
    if decided := [own.code_id] if own else verdict.accepted:
        add(reach.confirmed if any(map(fits, decided)) else reach.overruled, decided[0])
        return
    if item.counted:
        add(reach.taken, case.code_id)
        if not fits(case.code_id):
            add(reach.recoded, case.code_id)
    for code_id in labels.get(item.given_code) or labels.get(None, set()):
        if not fits(code_id):
            add(reach.contradicted, code_id, rows=1)
