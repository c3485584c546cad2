"""A project's model versions."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.exports.downloads import model_file
from annotation.projects.models import Project, Role
from annotation.training.predictions.stale_cases import threshold_in_force
from annotation.training.tasks import jobs_under_way
from annotation.training.versions.schedule import (
    activate_model,
    bring_up_to_date,
    decisions_for_retraining,
    decisions_since_training,
    last_setback,
    needs_training,
)
from annotation.training.versions.store import active_version, latest_version
from annotation.web.guards import Request, project_page
from annotation.web.training import plots
from annotation.web.training.reports import facts_of, fitness_chart, grid_rows
from classifier.text import LANGUAGES

VERSIONS_ON_PAGE = 25


@project_page(Role.VIEWER)
@require_safe
def versions(request: Request, project: Project) -> HttpResponse:
    listed = project.model_versions.defer("report", "curve", "confusions").order_by("-number")
    context = {
        "page": Paginator(listed, VERSIONS_ON_PAGE).get_page(request.GET.get("page")),
        "version": active_version(project),
        "latest": latest_version(project),
        "jobs": list(jobs_under_way(project)),
        "setback": last_setback(project),
        "outdated": bool(project.rubricator) and needs_training(project),
        "decided": decisions_since_training(project),
        "enough": decisions_for_retraining(project),
        "versions_chart": plots.versions_chart(project),
    }
    return render(request, "training/versions.html", context)


@project_page(Role.VIEWER)
@require_safe
def version(request: Request, project: Project, number: int) -> HttpResponse:
    shown = get_object_or_404(project.model_versions, number=number)
    threshold = threshold_in_force(project, shown) if shown.active else shown.threshold
    report = shown.report
    context = {
        "version": shown,
        "names_language": LANGUAGES.get(shown.language),
        "threshold": threshold,
        "curve_chart": plots.precision_chart(shown, shown.precision, threshold),
        "confusions": plots.confusions_of(shown),
        "report": report,
        "report_facts": facts_of(report, shown.method),
        "fitness_chart": fitness_chart(report["fitness"]) if report.get("fitness") else None,
        "grid_rows": grid_rows(report["grid"]) if report.get("grid") else None,
    }
    return render(request, "training/version.html", context)


@project_page(Role.ADJUDICATOR)
@require_POST
def train(request: Request, project: Project) -> HttpResponse:
    bring_up_to_date(project, request.user)
    return redirect("project" if "overview" in request.POST else "models", project.pk)


@project_page(Role.MANAGER)
@require_POST
def activate(request: Request, project: Project, number: int) -> HttpResponse:
    activate_model(get_object_or_404(project.model_versions, number=number), by=request.user)
    messages.success(request, _("Version %(number)s is now in use.") % {"number": number})
    return redirect("models", project.pk)


@project_page(Role.MANAGER)
@require_safe
def download(request: Request, project: Project, number: int) -> FileResponse:
    return model_file(get_object_or_404(project.model_versions, number=number))
