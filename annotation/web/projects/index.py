"""The first page, and a new project."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from annotation.imports.next_project import start_from
from annotation.projects.access import visible_projects
from annotation.projects.lifecycle import create_project
from annotation.training.progress import progress_of
from annotation.training.versions.schedule import bring_up_to_date
from annotation.web.guards import Request
from annotation.web.projects.forms import NewProjectForm


@require_safe
def projects(request: Request) -> HttpResponse:
    visible = list(visible_projects(request.user).select_related("rubricator").order_by("-id"))
    context = {
        "current": [(project, progress_of(project)) for project in visible if not project.archived],
        "archived": [project for project in visible if project.archived],
    }
    return render(request, "projects/list.html", context)


def new_project(request: Request) -> HttpResponse:
    form = NewProjectForm(request.user, request.POST if request.method == "POST" else None)
    form.initial["start_from"] = request.GET.get("start_from")
    if form.is_valid():
        if old := form.cleaned_data.pop("start_from", None):
            return redirect("project", start_from(old, form.cleaned_data["name"], by=request.user).pk)
        project = create_project(by=request.user, **form.cleaned_data)
        bring_up_to_date(project, request.user)
        return redirect("project", project.pk)
    return render(request, "projects/new.html", {"form": form})
