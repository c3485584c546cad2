"""A project's sentence encoder: what it gains, and its switch."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from annotation.projects.models import Project, Role
from annotation.training.encoders import (
    encoder_jobs,
    recommendation_for,
    switch_encoder_off,
    switch_encoder_on,
)
from annotation.training.models import EncoderChoice
from annotation.training.tasks import jobs_under_way
from annotation.training.versions.schedule import last_setback
from annotation.training.versions.store import active_version, latest_version
from annotation.web.guards import Request, project_page
from annotation.web.validation import tidy
from classifier.encoder.catalogue import AUTO
from classifier.methods import name_in


@project_page(Role.MANAGER)
def encoder(request: Request, project: Project) -> HttpResponse:
    if request.method == "POST":
        if "off" in request.POST:
            switch_encoder_off(project, by=request.user)
        else:
            name = tidy(request.POST.get("name", ""))
            switch_encoder_on(project, name or AUTO, by=request.user)
        return redirect("project" if request.POST.get("off") == "overview" else "encoder", project.pk)
    context = {
        "name": EncoderChoice.name_for(project),
        "fits_method": name_in(project.method) == "default",
        "recommended": recommendation_for(project),
        "fetch": encoder_jobs(project).first(),
        "version": active_version(project),
        "latest": latest_version(project),
        "jobs": list(jobs_under_way(project)),
        "setback": last_setback(project),
    }
    return render(request, "training/encoder.html", context)
