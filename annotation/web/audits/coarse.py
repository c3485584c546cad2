"""Offering coarser answers where they would gain."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from annotation.projects.models import Project, Role
from annotation.training.predictions.suggestions import coder_of
from annotation.training.versions.store import active_model
from annotation.web.guards import Request, project_page
from classifier.hierarchy import Hierarchy
from classifier.proof.coarse import ATTRIBUTE, LEVEL, choices_in

WORTH_OFFERING = 0.05


def coarse_choices(project: Project) -> dict[str, str]:
    choices = {"": _("None: only exact codes")}
    if project.rubricator:
        hierarchy = project.tree().hierarchy
        offered = filter(None, [*choices_in(hierarchy), project.coarseness])
        choices |= {coarseness: _title_of(coarseness, hierarchy) for coarseness in offered}
    return choices


@project_page(Role.MANAGER)
@require_safe
def gains(request: Request, project: Project) -> HttpResponse:
    found = {
        coarseness: 0.0 for coarseness in coarse_choices(project) if coarseness and active_model(project)
    }
    if found and any(proof.terms.trusts_labels for proof in project.file_proofs.all()):
        model = coder_of(project).model
        found |= {each: gain.share for each in found if (gain := model.coarse_gain(each))}
    titled = {each: (_title_of(each, project.tree().hierarchy), share) for each, share in found.items()}
    # The top level is nearly always sure, and nearly always useless.
    worthwhile = [titled[each] for each in found if found[each] >= WORTH_OFFERING and each != f"{LEVEL}1"]
    context = {"gains": titled.values(), "offer": "offer" in request.GET, "best": worthwhile[-1:]}
    return render(request, "audits/coarse_gains.html", context)


def _title_of(coarseness: str, hierarchy: Hierarchy) -> str:
    if coarseness.startswith(ATTRIBUTE):
        return _("Any code, if “%(name)s” is sure") % {"name": coarseness.removeprefix(ATTRIBUTE)}
    level = int(coarseness.removeprefix(LEVEL))
    at_level = hierarchy.paths[:, min(level, hierarchy.paths.shape[1]) - 1]
    example = hierarchy.codes[at_level[at_level >= 0].min()]
    return _("Level %(level)s or deeper, such as %(code)s") % {"level": level, "code": example}
