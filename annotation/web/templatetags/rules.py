"""Rules, as pages show them."""

from django import template

from annotation.projects.models import Project
from annotation.rules.reasons import rules_about
from annotation.rules.wording import ACTION_TITLES, conditions_in_words
from classifier.hierarchy import Node
from classifier.rules.rule import Rule

register = template.Library()
register.filter(conditions_in_words)
register.filter(rules_about)


@register.filter
def action_in_words(rule: Rule) -> str:
    return str(ACTION_TITLES[rule.action])


@register.filter
def nodes_in(rule: Rule, project: Project) -> list[Node]:
    """A rule's history may name codes of an earlier edition, which have no title here."""
    hierarchy = project.tree().hierarchy
    return [hierarchy[code] if code in hierarchy else Node(code, "") for code in rule.codes]


@register.filter
def node_in(code_id: int | None, project: Project) -> Node | None:
    tree = project.tree()
    return tree.node(code_id) if code_id and code_id in tree.code_of else None
