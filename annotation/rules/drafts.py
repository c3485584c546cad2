"""A rule that is being written: from typed values, or from a name at the desk."""

from collections.abc import Iterable, Sequence

from annotation.corpora.models import Upload
from annotation.labels.models import Case
from annotation.projects.models import Project
from annotation.rubricators.matcher import find_code
from annotation.rules.edits import rules_of
from annotation.rules.models import StoredRule
from annotation.rules.reach import Reach, reach_of
from annotation.training.versions.store import language_of
from classifier.rules.proposals import heads_of
from classifier.rules.rule import GIVE, HAS, IS, Condition, Rule
from classifier.text.identity import fold


def typed_rule(
    project: Project, action: str, codes: Iterable[str], conditions: Sequence[Condition], note: str = ""
) -> Rule:
    listed = [find_code(project.require_rubricator(), code).code for code in codes]
    rule = Rule(action, tuple(dict.fromkeys(listed)), tuple(conditions), note.strip())
    rule.check_codes(project.tree().hierarchy.current_codes)
    return rule


def rule_from(
    case: Case, code_id: int | None = None, words: str = "", also: Sequence[Condition] = ()
) -> Rule:
    """It gives this code, or the name's own, to names with these words, or with the name's head."""
    project, name = case.project, case.text.name
    words = words if any(map(str.isalnum, words)) else heads_of([name], language_of(project))[0]
    condition = Condition(HAS, words) if words else Condition(IS, name)
    code = project.tree().code_of.get(code_id or case.code_id or 0)
    return Rule(GIVE, (code,) if code else (), (condition, *also))


def preview_rule(project: Project, rule: Rule, instead_of: StoredRule | None = None) -> Reach:
    """What it would take in place of a stored rule, or at the end of the list."""
    present = rules_of(project)
    place = next((at for at, each in enumerate(present) if each.stored == instead_of), len(present))
    rules = [each.rule for each in present]
    rules[place : place + 1] = [rule]
    return reach_of(project, rules, [place])[place]


def condition_columns(project: Project) -> list[str]:
    """The headers that a condition can name."""
    uploads = project.corpus.uploads.filter(state=Upload.State.IMPORTED, purpose=Upload.Purpose.NAMES)
    rows = (cells for upload in uploads for cells in upload.items.values_list("cells", flat=True)[:500])
    return list({fold(header): header for cells in rows for header, _ in cells}.values())
