"""Which rules have a say about a name, for the desk and for its reasons."""

from collections import Counter
from typing import NamedTuple

from annotation.labels.models import Case
from annotation.labels.project_rules import rules_in_force
from annotation.projects.models import Project
from annotation.rules.wording import conditions_in_words, title_of
from classifier.rules.rule import Rule


class RuleSaid(NamedTuple):
    id: int
    rule: Rule
    rows: int


def rules_about(case: Case) -> list[RuleSaid]:
    """In the list's order, whether or not a decision has overruled them."""
    if (rules := rules_in_force(case.project)) is None:
        return []
    name, apart = rules.effects_in([case.pk])[case.pk]
    rows = Counter(place for effect in apart.values() for place in effect.rules)
    if len(apart) < case.rows or not apart:
        rows.update(dict.fromkeys(name.rules, case.rows - len(apart)))
    said = [(rules.book.rules[place], rows[place]) for place in sorted(rows)]
    stored = case.project.rules.filter(number__in=[int(rule.name) for rule, _ in said])
    id_of = dict(stored.values_list("number", "pk"))
    return [RuleSaid(id_of[int(rule.name)], rule, count) for rule, count in said]


def reasons_by_number(project: Project) -> dict[str, str]:
    """Each rule in force as one line."""
    rules = rules_in_force(project)
    return {
        rule.name: " · ".join(filter(None, [title_of(rule), conditions_in_words(rule), rule.note]))
        for rule in (rules.book.rules if rules else ())
    }
