"""A rule in the reader's language."""

from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext, pgettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from classifier.rules.rule import HAS, STARTS, Condition, Rule

TEST_TITLES = {
    "has": pgettext_lazy("rule test", "has the words"),
    "not has": pgettext_lazy("rule test", "does not have the words"),
    "is": pgettext_lazy("rule test", "is"),
    "not is": pgettext_lazy("rule test", "is not"),
    "starts": pgettext_lazy("rule test", "starts with"),
    "not starts": pgettext_lazy("rule test", "does not start with"),
    "between": pgettext_lazy("rule test", "is in the range"),
    "not between": pgettext_lazy("rule test", "is outside the range"),
}
ACTION_TITLES = {
    "give": _("Give the code"),
    "review": _("Send to review"),
    "within": _("Choose within the branch"),
    "never": _("Never choose from the branch"),
}


def title_of(rule: Rule) -> str:
    return gettext("Rule %(number)s") % {"number": rule.name}


def conditions_in_words(rule: Rule) -> str:
    """A column is named once for the tests that follow each other on it."""
    name, joint = gettext("Name"), gettext(", and ")
    parts = [
        f"{column or name} {joint.join(_tests_in_words(list(conditions)))}"
        for column, conditions in groupby(rule.conditions, lambda condition: condition.column)
    ]
    return joint.join(parts) or gettext("Always")


def _tests_in_words(conditions: list[Condition]) -> list[str]:
    first = conditions[0]
    if first.test == STARTS and conditions[1:] == [replace(first, test=HAS)]:
        title = pgettext("rule test", "starts with the word")
        return [f"{title} {_values_of(first)}"]
    return [f"{TEST_TITLES[each.test]} {_values_of(each)}" for each in conditions]


def _values_of(condition: Condition) -> str:
    values = [gettext("“%(value)s”") % {"value": value} for value in condition.alternatives]
    return gettext(" or ").join(values) or pgettext("cell", "empty")
