"""The "try a name" box."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from annotation.projects.models import Project, Role
from annotation.training.predictions.explanations import explain
from annotation.training.predictions.suggestions import suggest
from annotation.web.guards import Request, project_page
from annotation.web.validation import tidy
from classifier.messages import InputError, gettext_noop
from workbooks.limits import limits


@project_page(Role.VIEWER)
@require_POST
def try_name(request: Request, project: Project) -> HttpResponse:
    """It changes nothing. It is a POST because a document does not fit an address, nor belong in a log."""
    text = tidy(request.POST.get("text", ""))
    if not text:
        # Sent when the box gets the focus, so that the model is warm by the first word.
        suggest(project, [project.name])
        return HttpResponse()
    if len(text) > (most := limits().text_length):
        raise InputError(gettext_noop("A text may have at most %(most)s characters."), most=most)
    [prediction] = suggest(project, [text])
    hierarchy = project.tree().hierarchy
    context = {
        "text": text,
        "prediction": prediction,
        "suggestions": [
            (hierarchy[code], p) for code, p in zip(prediction.codes, prediction.probabilities, strict=True)
        ],
        "ancestor": hierarchy[prediction.ancestor[0]] if prediction.ancestor else None,
        "explanation": explain(project, text, prediction.code) if prediction.code else None,
    }
    return render(request, "training/tried.html", context)
