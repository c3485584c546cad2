"""A project's settings, and its end."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.projects.deletion import delete_project
from annotation.projects.models import Project, Role
from annotation.training.settings import (
    archive_project,
    change_settings,
    restore_project,
    set_least_threshold,
)
from annotation.web.guards import Request, project_page
from annotation.web.projects.forms import SettingsForm
from annotation.web.training.options import OptionsForm
from classifier.methods import METHODS, name_in


@project_page(Role.MANAGER)
def settings(request: Request, project: Project) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = SettingsForm(project, data)
    options = OptionsForm(_spec_for(project, request.POST.get("method", "")), data)
    if form.is_valid() and options.is_valid():
        form.cleaned_data["method"] = options.spec()
        change_settings(project, by=request.user, **form.cleaned_data)
        messages.success(request, _("The settings are saved."))
        return redirect("project", project.pk)
    form.fields["method"].widget.attrs |= {
        "hx-get": reverse("method-options", args=[project.pk]),
        "hx-target": "#method-options",
    }
    return render(request, "projects/settings.html", {"form": form, "options": options})


@project_page(Role.MANAGER)
@require_safe
def method_options(request: Request, project: Project) -> HttpResponse:
    options = OptionsForm(_spec_for(project, request.GET.get("method", "")))
    return render(request, "training/options.html", {"options": options})


@project_page(Role.MANAGER)
@require_POST
def lift_threshold(request: Request, project: Project) -> HttpResponse:
    set_least_threshold(project, 0, by=request.user)
    messages.success(request, _("The limit is lifted."))
    return redirect("project", project.pk)


@project_page(Role.MANAGER, even_archived=True)
@require_POST
def archive(request: Request, project: Project) -> HttpResponse:
    if "restore" in request.POST:
        restore_project(project, by=request.user)
    else:
        archive_project(project, by=request.user)
    return redirect("project", project.pk)


@project_page(Role.MANAGER, even_archived=True)
@require_POST
def delete(request: Request, project: Project) -> HttpResponse:
    delete_project(project, request.POST.get("name", ""), by=request.user)
    messages.success(request, _("The project “%(name)s” is deleted.") % {"name": project.name})
    return redirect("projects")


def _spec_for(project: Project, method: str) -> str:
    """The project's own options for its method, and the defaults for another."""
    return method if method in METHODS and method != name_in(project.method) else project.method
