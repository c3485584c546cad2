"""Using a project from a spreadsheet, OpenRefine or a script."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.accounts.tokens import revoke_token
from annotation.projects.keys import keys_of, make_key
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page


class KeyForm(forms.Form):
    name = forms.CharField(label=_("What the key is for"), max_length=100)


@project_page(Role.VIEWER)
@never_cache
def tools(request: Request, project: Project) -> HttpResponse:
    form, new_key = KeyForm(request.POST or None), f"new-key-{project.pk}"
    if form.is_valid():
        request.session[new_key] = make_key(project, form.cleaned_data["name"], by=request.user)[1]
        return redirect("project-tools", project.pk)
    context = {
        "form": form,
        "keys": keys_of(project, request.user),
        "server": request.build_absolute_uri("/"),
    }
    if secret := request.session.pop(new_key, ""):
        for tool in ("classify", "reconcile"):
            context[tool] = request.build_absolute_uri(reverse(f"tool-{tool}", args=[secret]))
    return render(request, "tools/tools.html", context)


@project_page(Role.VIEWER)
@require_POST
def revoke(request: Request, project: Project, key_id: int) -> HttpResponse:
    revoke_token(get_object_or_404(keys_of(project, request.user), pk=key_id))
    return redirect("project-tools", project.pk)
