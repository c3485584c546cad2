"""The dictionaries that a project uses."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from annotation.dictionaries.forms import EntryForm
from annotation.projects.dictionary_access import usable_dictionaries, visible_dictionaries
from annotation.projects.models import Project, Role
from annotation.training.settings import change_settings
from annotation.web.guards import Request, project_page
from annotation.web.validation import ticked_ids


@project_page(Role.EXPERT)
def words_page(request: Request, project: Project) -> HttpResponse:
    context = {
        "dictionaries": usable_dictionaries(project),
        "used": set(project.dictionaries.all()),
        "form": EntryForm(),
    }
    return render(request, "dictionaries/project_words.html", context)


@require_POST
@project_page(Role.MANAGER)
def choose_dictionaries(request: Request, project: Project) -> HttpResponse:
    chosen = visible_dictionaries(request.user).filter(
        pk__in=ticked_ids(request, "dictionaries", required=False)
    )
    change_settings(project, by=request.user, dictionaries=chosen)
    messages.success(request, gettext("Saved. Keta retrains the model with these dictionaries."))
    return redirect("project-words", project.pk)
