"""A project's experiments, and a new one."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from annotation.experiments.lifecycle import delete_experiment, has_labels, start_experiment
from annotation.messages import translated
from annotation.projects.models import Project, Role
from annotation.web.experiments.forms import ExperimentForm
from annotation.web.guards import Request, project_page
from classifier.messages import InputError


@project_page(Role.VIEWER)
@require_safe
def experiments(request: Request, project: Project) -> HttpResponse:
    listed = project.experiments.defer("report").select_related("job").order_by("-id")
    return render(
        request, "experiments/list.html", {"experiments": listed, "has_labels": has_labels(project)}
    )


@project_page(Role.ADJUDICATOR)
def new_experiment(request: Request, project: Project) -> HttpResponse:
    form = ExperimentForm(project, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            experiment = start_experiment(project, form.specs(), by=request.user, **form.protocol())
        except InputError as error:
            # Shown in the form, which is too long to fill in again.
            form.add_error(None, translated(error.message))
        else:
            return redirect("experiment", project.pk, experiment.pk)
    return render(request, "experiments/new.html", {"form": form})


@project_page(Role.MANAGER)
@require_POST
def delete(request: Request, project: Project, experiment_id: int) -> HttpResponse:
    delete_experiment(get_object_or_404(project.experiments, pk=experiment_id), by=request.user)
    return redirect("experiments", project.pk)
