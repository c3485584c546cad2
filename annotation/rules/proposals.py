"""Rules that a project's decisions and labels bear out."""

from annotation.labels.examples import examples_of
from annotation.labels.models import OPEN, Case
from annotation.labels.project_rules import latest_rules
from annotation.projects.models import Project
from annotation.training.versions.store import language_of
from classifier.rules.proposals import RuleProposal, propose_rules
from classifier.text.identity import fold


def proposals_for(project: Project) -> list[RuleProposal]:
    """Names that a rule takes already are no reason for another."""
    if project.rubricator is None:
        return []
    tree, rules = project.tree(), latest_rules(project)
    answered, waiting = [], []
    for folded, state, code_id, rows in project.cases.values_list("text__folded", "state", "code_id", "rows"):
        if state in (Case.State.DECIDED, Case.State.KNOWN):
            answered.append((folded, tree.code_of.get(code_id or 0, "")))
        elif state in (Case.State.NO_CODE, Case.State.COLLISION):
            answered.append((folded, ""))
        elif state in OPEN and rows:
            effect = rules.effect(folded) if rules else None
            if not (effect and (effect.code or effect.review)):
                waiting.append(folded)
    # With context a name may be open, or known by its rows at hand, whatever its labels say.
    by_rows = project.cases.filter(groups__isnull=False).exclude(state=Case.State.RULE)
    labels = examples_of(project, list(by_rows.values_list("pk", flat=True)))
    answered += [(fold(example.text), example.code) for _, example in labels]
    return propose_rules(list(dict.fromkeys(answered)), waiting, tree.hierarchy, language_of(project))
