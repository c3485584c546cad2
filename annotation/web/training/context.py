"""The page where columns are marked as context."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from annotation.imports.files.uploads import receive_key
from annotation.projects.models import Project, Role
from annotation.training.context.columns import drop_key, marked_names, set_context_columns
from annotation.training.context.overview import context_overview
from annotation.training.context.trial import last_trial, request_trial
from annotation.training.tasks import jobs_under_way
from annotation.training.versions.store import active_version
from annotation.web.guards import Request, project_page
from annotation.web.uploads.lookup import follow
from classifier.messages import InputError, gettext_noop


@require_http_methods(["GET", "HEAD", "POST"])
@project_page(Role.MANAGER)
def context(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        _save(request, project)
        return redirect("context", project.pk)
    version = active_version(project)
    shown = {
        "columns": context_overview(project),
        "trial": last_trial(project),
        "jobs": jobs_under_way(project),
        "report": version and version.report.get("context"),
    }
    return render(request, "training/context.html", shown)


def _save(request: Request, project: Project) -> None:
    form = request.POST
    if "try" in form:
        request_trial(project, by=request.user)
    elif "drop_key" in form:
        drop_key(project, form.get("drop_key", ""), by=request.user)
    else:
        # A column that was marked since the page was shown stays so.
        unseen = [name for name in marked_names(project) if name not in form.getlist("seen")]
        set_context_columns(project, [*unseen, *form.getlist("columns")], by=request.user)
        messages.success(request, _("Saved."))


@require_POST
@project_page(Role.MANAGER)
def add_key(request: Request, project: Project) -> HttpResponse:
    if (file := request.FILES.get("file")) is None:
        raise InputError(gettext_noop("Choose a file."))
    return follow(
        project, receive_key(project, file, request.POST.get("column", ""), at_once=False, by=request.user)
    )
