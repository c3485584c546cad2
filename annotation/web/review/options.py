"""The numbered answers that the desk offers for a case."""

from django.utils.translation import gettext as _

from annotation.labels.models import Case
from annotation.labels.successors import current_code_ids
from annotation.projects.models import Project
from annotation.web.review.codes import Shown, shown
from classifier.status import offered

SUGGESTED = 5
MOST_OPTIONS = 7
FEW_CODES = 5
MERE_GUESS = 0.1


def options_for(case: Case) -> list[Shown]:
    """Its present code, the suggestions, a sure group and the file's own code, each once."""
    project = case.project
    if project.rubricator is None:
        return []
    current = current_code_ids(project)
    successors, ancestor = case.successors, case.prediction and case.prediction.ancestor
    ranked = offered(case.suggestions, successors, current)
    chances = dict(ranked if successors else ranked[:SUGGESTED])
    remarks: list[tuple[int, str]] = []
    if case.labelled and case.code_id and not case.groups:
        remarks.append((case.code_id, _("Its code now")))
    if ancestor and not case.labelled and not successors:
        percent = {"percent": int(ancestor[1] * 100)}
        remarks.append((ancestor[0], _("In this group: %(percent)s%%") % percent))
    if case.labelled and case.state == Case.State.REVIEW:
        remarks += [(code_id, _("Keta would choose this")) for code_id in (case.dispute or [])[2:] if code_id]
    id_of = project.tree().id_of
    remarks += [(id_of[code], _("In the file")) for code, _rows in case.given if code in id_of]

    if len(current) <= FEW_CODES and not successors:
        # With few classes each keeps its digit, so that the fingers learn them.
        ids = sorted(current)
    else:
        ids = list(dict.fromkeys([case.code_id or 0, *chances, *(code_id for code_id, _remark in remarks)]))
    usable = [code_id for code_id in ids if code_id in current][: 9 if successors else MOST_OPTIONS]
    options = [option for code_id in usable if (option := shown(project, code_id, chances.get(code_id)))]
    for option in options:
        option.remarks = [remark for code_id, remark in remarks if code_id == option.id]
    return options


def has_no_idea(case: Case) -> bool:
    """Among a few codes there is nothing to search for."""
    guessed = not (case.labelled or case.successors) and case.confidence < MERE_GUESS
    return guessed and len(current_code_ids(case.project)) > FEW_CODES


def highlighted_among(options: list[Shown], case: Case) -> int | None:
    """The code that Enter gives. A mere guess yields to the file's own code, or to none."""
    if not has_no_idea(case):
        return case.code_id
    id_of = {option.node.code: option.id for option in options}
    return next((id_of[code] for code, _rows in case.given if code in id_of), None)


def with_last(options: list[Shown], project: Project, code_id: int | None) -> list[Shown]:
    """The code of the user's last answer comes after the others, unless it is among them."""
    if code_id in {option.id for option in options} or code_id not in current_code_ids(project):
        return options
    return [*options, *filter(None, [shown(project, code_id)])]
