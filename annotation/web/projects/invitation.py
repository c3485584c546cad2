"""Following an invitation, with an account or without one."""

from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from annotation.accounts.users import add_user
from annotation.messages import translated
from annotation.projects.invitations import accept_invitation, find_invitation
from annotation.web.accounts.forms import NewAccountForm
from annotation.web.guards import Request
from classifier.messages import InputError


@login_not_required
@never_cache
def join(request: Request, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail and chat programs open links by themselves."""
    try:
        invitation = find_invitation(token)
    except InputError as error:
        return render(request, "refusal.html", {"cause": translated(error.message)}, status=404)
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
