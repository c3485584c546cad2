"""A rule as the editor's fields, and back."""

from typing import Any

from django.http import QueryDict
from django.utils.http import urlencode

from annotation.projects.models import Project
from annotation.rules.drafts import typed_rule
from annotation.web.validation import tidy
from classifier.rules.rule import GIVE, HAS, IS, REVIEW, Condition, Rule, alternatives_in

CONDITION_FIELDS = "test", "value", "column"


def as_query(rule: Rule) -> str:
    conditions = {name: [getattr(each, name) for each in rule.conditions] for name in CONDITION_FIELDS}
    fields = {"action": rule.action, "code": " | ".join(rule.codes), "note": rule.note}
    return urlencode(fields | conditions, doseq=True)


def typed_in(fields: QueryDict) -> dict[str, Any]:
    """As they were typed, so that a refusal loses nothing."""
    conditions = list(zip(*(map(tidy, fields.getlist(name)) for name in CONDITION_FIELDS), strict=False))
    plain = {name: tidy(fields.get(name, "")) for name in ("action", "code", "note")}
    return plain | {"action": plain["action"] or GIVE, "conditions": conditions or [(HAS, "", "")]}


def rule_in(project: Project, fields: QueryDict) -> Rule:
    typed = typed_in(fields)
    conditions = [
        Condition(test, value, column)
        for test, value, column in typed["conditions"]
        if value or column or test.endswith(IS)
    ]
    # The page hides the code's box for `review`.
    codes = [] if typed["action"] == REVIEW else alternatives_in(typed["code"])
    return typed_rule(project, typed["action"], codes, conditions, typed["note"])
