"""Choosing a project's rubricator, and moving it to a new edition."""

from django.contrib import messages
from django.http import Http404, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.corpora.models import Upload
from annotation.imports.files.uploads import receive_file, uploads_of
from annotation.imports.rubricators.code_changes import start_move
from annotation.imports.rubricators.editions import plan_move
from annotation.imports.rubricators.first_rubricator import use_rubricator
from annotation.projects.models import Project, Role
from annotation.projects.rubricator_access import open_rubricator
from annotation.rubricators.models import Rubricator
from annotation.web.guards import Request, project_page
from annotation.web.uploads.lookup import follow
from annotation.web.validation import LONGEST_ID
from classifier.messages import InputError, gettext_noop

SHOWN_CODES = 30


@require_POST
@project_page(Role.MANAGER)
def use(request: Request, project: Project) -> HttpResponse:
    use_rubricator(project, chosen_rubricator(request, request.POST), by=request.user)
    return redirect("project", project.pk)


@require_safe
@project_page(Role.MANAGER)
def edition(request: Request, project: Project) -> HttpResponse:
    if project.rubricator is None:
        return redirect("project-rubricator", project.pk)
    if not request.GET.get("to"):
        return render(request, "rubricators/edition.html")
    new, key = chosen_rubricator(request, request.GET), chosen_key(project, request.GET)
    plan = plan_move(project, new, key)
    fates = {
        name: {
            "texts": sum(p.texts for p in passages),
            "codes": len(passages),
            "shown": passages[:SHOWN_CODES],
        }
        for name, passages in vars(plan).items()
    }
    return render(request, "rubricators/move.html", {"edition": new, "key": key, **fates})


@require_POST
@project_page(Role.MANAGER)
def add_key(request: Request, project: Project) -> HttpResponse:
    new, file = chosen_rubricator(request, request.POST), request.FILES.get("file")
    if file is None:
        raise InputError(gettext_noop("Choose a file."))
    return follow(
        project, receive_file(project, file, Upload.Purpose.KEY, edition=new, at_once=False, by=request.user)
    )


@require_POST
@project_page(Role.MANAGER)
def move(request: Request, project: Project) -> HttpResponse:
    new = chosen_rubricator(request, request.POST)
    start_move(project, new, chosen_key(project, request.POST), by=request.user)
    messages.success(request, _("The project is moving to “%(name)s”.") % {"name": new.name})
    return redirect("project", project.pk)


def chosen_rubricator(request: Request, form: QueryDict) -> Rubricator:
    if not form.get("to"):
        raise InputError(gettext_noop("Choose a rubricator."))
    return open_rubricator(request.user, id_in(form, "to"))


def chosen_key(project: Project, form: QueryDict) -> Upload | None:
    return get_object_or_404(uploads_of(project), pk=id_in(form, "key")) if form.get("key") else None


def id_in(form: QueryDict, name: str) -> int:
    written = form.get(name, "")
    if not (written.isdecimal() and len(written) <= LONGEST_ID):
        raise Http404
    return int(written)
