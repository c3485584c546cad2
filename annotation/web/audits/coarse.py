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
    found = []
    if active_model(project) and any(proof.terms.trusts_labels for proof in project.file_proofs.all()):
        model = coder_of(project).model
        titled = (
            (title, model.coarse_gain(coarseness)) for coarseness, title in coarse_choices(project).items()
        )
        found = [(title, gain) for title, gain in titled if gain]
    # The top level is nearly always sure, and nearly always useless.
    worthwhile = [
        each for each in found if each[1].share >= WORTH_OFFERING and each[0] != _top_title(project)
    ]
    context = {"gains": found, "offer": "offer" in request.GET, "best": worthwhile[-1:]}
    return render(request, "audits/coarse_gains.html", context)


def _top_title(project: Project) -> str:
    return _title_of(f"{LEVEL}1", project.tree().hierarchy)


def _title_of(coarseness: str, hierarchy: Hierarchy) -> str:
    if coarseness.startswith(ATTRIBUTE):
        return _("Any code, if “%(name)s” is sure") % {"name": coarseness.removeprefix(ATTRIBUTE)}
    level = int(coarseness.removeprefix(LEVEL))
    example = hierarchy.codes[hierarchy.paths[:, min(level, hierarchy.paths.shape[1]) - 1].max()]
    return _("Level %(level)s or deeper, such as %(code)s") % {"level": level, "code": example}
