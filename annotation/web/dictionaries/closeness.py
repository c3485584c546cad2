"""A word's page: its close words, and the experts' ratings of them."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from annotation.projects.models import Project, Role
from annotation.vocabulary.closeness import (
    adopt_decay,
    close_words,
    closeness_job,
    estimated_decay,
    rate_pair,
)
from annotation.web.guards import Request, project_page
from annotation.web.validation import cleaned
from classifier import methods
from classifier.text.identity import fold

SOURCES = {
    "SYNONYM": _("synonym"),
    "ABBREVIATION": _("abbreviation"),
    "BROADER": _("broader word"),
    "DEFINITION": _("definition"),
    "CONTENT": _("same codes"),
}
GRADES = {
    1.0: _("The same"),
    0.75: _("Very close"),
    0.5: pgettext_lazy("near in meaning", "Close"),
    0.25: _("Distant"),
    0.0: _("Unrelated"),
}


class RatingForm(forms.Form):
    word = forms.CharField(max_length=100)
    other = forms.CharField(max_length=100)
    closeness = forms.FloatField(min_value=0, max_value=1)


@project_page(Role.EXPERT)
def word_page(request: Request, project: Project) -> HttpResponse:
    word = fold(request.GET.get("word", "").replace("\0", ""))[:100]
    if not request.htmx:
        return render(request, "dictionaries/word.html", {"word": word})
    if job := closeness_job(project, by=request.user):
        return render(request, "jobs/progress.html", {"job": job})
    rated = dict(project.ratings.filter(word=word, author=request.user).values_list("other", "closeness"))
    found = [
        {
            "word": close.word,
            "closeness": close.closeness,
            "chain": [step._asdict() | {"source": SOURCES[step.source.name]} for step in close.chain],
            "rating": rated.get(fold(close.word)),
        }
        for close in close_words(project, word)
    ]
    context = {"word": word, "found": found, "grades": GRADES, **_decay(project)}
    return render(request, "dictionaries/close_words.html", context)


@require_POST
@project_page(Role.EXPERT)
def rate(request: Request, project: Project) -> HttpResponse:
    rate_pair(project, **cleaned(RatingForm(request.POST)), by=request.user)
    if closeness_job(project, by=request.user):
        return HttpResponseClientRefresh()
    return render(request, "dictionaries/decay.html", _decay(project))


@require_POST
@project_page(Role.MANAGER)
def adopt(request: Request, project: Project) -> HttpResponse:
    adopt_decay(project, by=request.user)
    messages.success(request, gettext("Saved. Keta retrains the model with the experts’ τ."))
    return redirect("project", project.pk)


def _decay(project: Project) -> dict[str, object]:
    return {
        "decay": estimated_decay(project),
        "ratings": project.ratings.count(),
        "thematic": methods.name_in(project.method) == "thematic",
    }
