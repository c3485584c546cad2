"""The line that says what the user did last, and takes it back."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.labels.models import Action
from annotation.labels.undo import first_label, last_action
from annotation.projects.models import Project, Role
from annotation.review.bulk import take_back
from annotation.web.guards import Request, project_page
from annotation.web.validation import number_in


def last_done(request: Request, project: Project) -> dict[str, Any]:
    action = last_action(project, request.user)
    label = first_label(action) if action else None
    is_group = action and action.kind == Action.Kind.BULK_RECODE
    refusals = list(action.refusals.select_related("code")) if action and is_group else []
    code = label.code if label else next((refusal.code for refusal in refusals), None)
    return {"last": action, "last_label": label, "last_refusals": refusals, "last_code": code}


def undo_posted(request: Request, project: Project) -> Action:
    action = get_object_or_404(project.actions, pk=number_in(request.POST.get("action", "")))
    take_back(action, by=request.user)
    return action


def back_to_results(request: Request, project: Project) -> HttpResponse:
    return redirect(f"{reverse('results', args=[project.pk])}?{request.GET.urlencode()}")


@require_POST
@project_page(Role.EXPERT)
def undo(request: Request, project: Project) -> HttpResponse:
    undo_posted(request, project)
    messages.success(request, _("Undone."))
    return back_to_results(request, project)
