"""A project's adviser: consent, its exam, its progress and its spend."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from annotation.advice.consent import MOST_TOKENS, advice_jobs, retake_exam, seek_advice, turn_off, turn_on
from annotation.advice.estimate import estimate_for
from annotation.advice.names import advice_counts
from annotation.advisers.models import Adviser
from annotation.advisers.store import consent_of
from annotation.projects.models import Project, Role
from annotation.training.versions.store import active_version
from annotation.web.guards import Request, project_page
from classifier.adviser.exam import PASS_ON_LINES, PASS_ON_NAMES


class ConsentForm(forms.Form):
    cap = forms.IntegerField(
        label=_("Cap, in tokens"),
        min_value=1,
        max_value=MOST_TOKENS,
        help_text=_("Keta stops asking when the project has spent this many in all."),
    )


@project_page(Role.EXPERT)
@require_safe
def adviser_page(request: Request, project: Project) -> HttpResponse:
    choice = {"advisers": Adviser.objects.all(), "has_model": active_version(project) is not None}
    return render(request, "advice/project.html", _consent_and_job(project) | choice)


@project_page(Role.EXPERT)
@require_safe
def spend(request: Request, project: Project) -> HttpResponse:
    return render(request, "advice/spend.html", _consent_and_job(project))


@project_page(Role.MANAGER)
def consent_page(request: Request, project: Project, adviser_id: int) -> HttpResponse:
    adviser, form = get_object_or_404(Adviser, pk=adviser_id), ConsentForm(request.POST or None)
    if form.is_valid():
        turn_on(project, adviser, form.cleaned_data["cap"], by=request.user)
        return redirect("advice", project.pk)
    estimate, consent = estimate_for(project, adviser), consent_of(project)
    form.initial = {"cap": max(estimate.cap, consent.cap if consent else 0)}
    context = {"adviser": adviser, "estimate": estimate, "consent": consent, "form": form}
    return render(request, "advice/consent.html", context)


@project_page(Role.MANAGER)
@require_POST
def seek(request: Request, project: Project) -> HttpResponse:
    (retake_exam if "retake" in request.POST else seek_advice)(project, by=request.user)
    return redirect("advice", project.pk)


@project_page(Role.MANAGER)
@require_POST
def switch_off(request: Request, project: Project) -> HttpResponse:
    turn_off(project, by=request.user)
    return redirect("advice", project.pk)


def _consent_and_job(project: Project) -> dict[str, Any]:
    consent = consent_of(project)
    if consent is None or consent.adviser is None:
        return {}
    jobs = advice_jobs(project)
    job = jobs.active().last() or jobs.first()
    return {
        "consent": consent,
        "counts": advice_counts(project, consent.adviser),
        "job": job,
        "pass_marks": {"names": PASS_ON_NAMES, "lines": PASS_ON_LINES},
    }
