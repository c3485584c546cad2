"""A project's first page: what to do next, and how far the work has come."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from annotation.advisers.models import Adviser
from annotation.advisers.store import adviser_of
from annotation.corpora.models import Upload
from annotation.experiments.trials import run_experiment
from annotation.exports.readiness import stopped_changes
from annotation.imports.files.uploads import uploads_of
from annotation.imports.states import UNDER_WAY
from annotation.imports.unlisted.codes import files_to_settle
from annotation.jobs.models import Job
from annotation.ledgers.links import likely_links
from annotation.papers.progress import files_with_progress
from annotation.papers.statement import draw_up_ledger
from annotation.projects.archive import has_state
from annotation.projects.models import Project, Role
from annotation.training.predictions.stale_cases import threshold_in_force
from annotation.training.progress import progress_of
from annotation.training.tasks import apply_decisions, classify, train
from annotation.training.versions.schedule import last_setback
from annotation.training.versions.store import active_version, latest_version
from annotation.web.guards import Request, project_page
from annotation.web.training import plots

FILES_SHOWN, FILES_WITH_PROGRESS = 3, 6
TILES = {
    "known": _("Known from labels"),
    "rule": _("Coded by a rule"),
    "auto": _("Automatic"),
    "partial": _("Coded to a group"),
    "decided": _("Decided"),
    "no_code": _("No code fits"),
    "review": _("To review"),
    "collision": _("Collisions"),
    "pending": _("Not coded yet"),
}
RARE_TILES = ("rule", "partial", "no_code", "pending")
SHOWN_ELSEWHERE = (apply_decisions.name, run_experiment.name, draw_up_ledger.name)


@project_page(Role.VIEWER)
@require_safe
def overview(request: Request, project: Project) -> HttpResponse:
    uploads = uploads_of(project).order_by("-id")
    imported = uploads.filter(has_state(project, Upload.State.IMPORTED))
    jobs = Job.objects.shown().active().filter(project_id=project.pk).exclude(kind__in=SHOWN_ELSEWHERE)
    context: dict[str, Any] = {
        "progress": progress_of(project),
        "version": active_version(project),
        "latest": latest_version(project),
        "setback": last_setback(project),
        "unfinished": uploads.filter(state__in=[Upload.State.DRAFT, Upload.State.FAILED])[:FILES_SHOWN],
        "unlisted": files_to_settle(project).only("name").first(),
        "stopped": stopped_changes(project).filter(project_id=project.pk)[:FILES_SHOWN],
        "examples": list(imported.filter(purpose=Upload.Purpose.EXAMPLES)[:FILES_SHOWN]),
        "files": list(imported.filter(purpose=Upload.Purpose.NAMES)[:FILES_SHOWN]),
    }
    if project.rubricator and (context["files"] or context["progress"].all.rows):
        files = files_with_progress(project)
        context["file_progress"] = files[:FILES_WITH_PROGRESS]
        context["all_signed"] = bool(files) and all(file.sign_off for file in files)
        if request.role >= Role.MANAGER and not project.archived:
            context["offers_adviser"] = Adviser.objects.exists() and adviser_of(project) is None
            for newest in [file.upload for file in context["file_progress"][:1] if not file.sign_off]:
                context |= {"newest": newest, "likely": likely_links(project, newest)}
        return render(request, "projects/overview.html", context | _dashboard(project, context, jobs))
    # A job that ends reloads the page, which would take away a file that is being chosen.
    context["jobs"] = jobs.exclude(kind__in=[train.name, classify.name])
    context["learning"] = jobs.of(train).exists()
    context["importing"] = set(uploads.filter(state__in=UNDER_WAY).values_list("purpose", flat=True))
    context["labelled"] = project.cases.filter(state__in=["known", "decided", "no_code", "collision"]).count()
    context["codes"] = project.rubricator.codes.count() if project.rubricator else 0
    return render(request, "projects/first_steps.html", context)


def _dashboard(project: Project, context: dict[str, Any], jobs: QuerySet[Job]) -> dict[str, Any]:
    version, progress = context["version"], context["progress"]
    shown = {
        "jobs": list(jobs),
        # A name for which the model found nothing to suggest stays pending, and waits for a person.
        "uncoded": project.cases.filter(state="pending", rows__gt=0, prediction=None).exists(),
        "to_review": progress.total("review", "pending").texts,
        "states": progress.by_state,
        "tiles": [("", _("In all"), progress.all)]
        + [
            (state, title, progress.by_state[state])
            for state, title in TILES.items()
            if state not in RARE_TILES or progress.by_state[state].rows
        ],
        "progress_chart": plots.progress_chart(progress),
        "audit": project.audits.exclude(state="cancelled").order_by("-id").first(),
    }
    if version:
        threshold = threshold_in_force(project, version)
        shown |= {
            "threshold": threshold,
            "curve_chart": plots.precision_chart(version, project.precision, threshold),
            "versions_chart": plots.versions_chart(project),
            "confusions": plots.confusions_of(version)[:5],
        }
    return shown
