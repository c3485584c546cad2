"""Proposing entries, and what the analysis of a project's words found."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from annotation.dictionaries.forms import EntryForm
from annotation.projects.models import Project, Role
from annotation.vocabulary.analysis import latest_analysis, request_analysis
from annotation.vocabulary.proposals import accept_proposals, open_proposals, reject_proposals, submit_entries
from annotation.web.guards import Request, project_page
from annotation.web.validation import ticked_ids
from classifier.dictionary import Entry, Kind, Polarity
from classifier.messages import InputError, gettext_noop

SIDES = (Polarity.POSITIVE, Polarity.NEGATIVE)


@project_page(Role.EXPERT)
def propose(request: Request, project: Project) -> HttpResponse:
    form = EntryForm(request.POST or None, initial={"word": request.GET.get("word", "")})
    if not form.is_valid():
        return render(request, "dictionaries/propose.html", {"form": form})
    return _submit(request, project, [form.entry()])


@project_page(Role.EXPERT)
def proposals_page(request: Request, project: Project) -> HttpResponse:
    return _findings(request, project, "proposals", proposals=open_proposals(project))


@require_POST
@project_page(Role.MANAGER)
def settle(request: Request, project: Project) -> HttpResponse:
    proposals = list(open_proposals(project).filter(pk__in=ticked_ids(request, "proposals")))
    if request.POST.get("action") == "accept":
        return redirect("dictionary-changes", accept_proposals(project, proposals, by=request.user).pk)
    reject_proposals(proposals)
    return redirect("proposals", project.pk)


@require_POST
@project_page(Role.EXPERT)
def analyse(request: Request, project: Project) -> HttpResponse:
    request_analysis(project, by=request.user)
    return HttpResponseClientRefresh()


@project_page(Role.EXPERT)
def unknown_page(request: Request, project: Project) -> HttpResponse:
    return _findings(request, project, "unknown")


@project_page(Role.EXPERT)
def sentiment_page(request: Request, project: Project) -> HttpResponse:
    return _findings(request, project, "sentiment")


@require_POST
@project_page(Role.EXPERT)
def pick_sentiment_words(request: Request, project: Project) -> HttpResponse:
    analysis = latest_analysis(project)
    ticked = {side: set(request.POST.getlist(side)) for side in SIDES}
    picked = [
        Entry(Kind.SENTIMENT, candidate["word"], polarity=Polarity(candidate["polarity"]))
        for candidate in (analysis.result["candidates"] if analysis and analysis.result else [])
        if candidate["word"] in ticked[candidate["polarity"]]
    ]
    if not picked:
        raise InputError(gettext_noop("Tick at least one row first."))
    return _submit(request, project, picked)


def _submit(request: Request, project: Project, entries: list[Entry]) -> HttpResponse:
    if dictionary := submit_entries(project, entries, by=request.user):
        return redirect("dictionary-changes", dictionary.pk)
    messages.success(request, gettext("Thank you. A manager will look at your entry."))
    return redirect("proposals", project.pk)


def _findings(request: Request, project: Project, page: str, **context: Any) -> HttpResponse:
    return render(request, f"dictionaries/{page}.html", {"job": latest_analysis(project), **context})
