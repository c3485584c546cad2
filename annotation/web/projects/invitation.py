"""Following an invitation, with an account or without one."""

from http import HTTPStatus

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from annotation.accounts.users import add_user
from annotation.messages import translated
from annotation.projects.invitations import accept_invitation, find_invitation, is_used_by, joined_with
from annotation.projects.models import Project
from annotation.web.accounts.forms import NewAccountForm, SignInForm
from annotation.web.guards import Request
from classifier.messages import InputError


@login_not_required
@never_cache
def join(request: Request, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail and chat programs open links by themselves."""
    try:
        response = _follow(request, token)
    except InputError as error:
        response = render(request, "refusal.html", {"cause": translated(error.message)}, status=404)
    # Join may have been pressed twice, and the first press has spent the link.
    if response.status_code != HTTPStatus.FOUND and (project := _joined_already(request, token)):
        return redirect("project", project.pk)
    return response


def _follow(request: Request, token: str) -> HttpResponse:
    invitation = find_invitation(token)
    if request.method == "POST" and request.user.is_authenticated:
        return redirect("project", accept_invitation(token, by=request.user).pk)
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with transaction.atomic():
            user = add_user(form.cleaned_data["username"], form.cleaned_data["password"])
            project = accept_invitation(token, by=user)
        login(request, user)
        return redirect("project", project.pk)
    return render(request, "projects/join.html", {"invitation": invitation, "form": form})


def _joined_already(request: Request, token: str) -> Project | None:
    """A newcomer's second press may come before the first has signed them in."""
    form, username = SignInForm(request, request.POST), request.POST.get("username", "").replace("\0", "")
    if not request.user.is_authenticated and is_used_by(token, username) and form.is_valid():
        login(request, form.get_user())
    return joined_with(token, request.user) if request.user.is_authenticated else None
