"""Administrators' pages for everyone's accounts."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.accounts.models import User
from annotation.accounts.users import add_user, reset_password, set_access
from annotation.web.accounts.forms import NewPasswordForm, NewUserForm, StandingForm
from annotation.web.guards import Request, administrator_page


@administrator_page
def users(request: Request) -> HttpResponse:
    form = NewUserForm(request.POST or None)
    if form.is_valid():
        given = form.cleaned_data
        added = add_user(given["username"], given["password"], given["administrator"])
        messages.success(request, _("%(name)s can now sign in.") % {"name": added.username})
        return redirect("users")
    return render(request, "accounts/users.html", {"people": User.objects.all(), "form": form})


@administrator_page
def user(request: Request, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    if request.method != "POST":
        return user_page(request, person, NewPasswordForm())
    form = StandingForm(request.POST)
    if form.is_valid():
        set_access(person, **form.cleaned_data)
        messages.success(request, _("The account is saved."))
    return redirect("/" if person == request.user else "users")


@administrator_page
@require_POST
def new_password(request: Request, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    form = NewPasswordForm(request.POST)
    if not form.is_valid():
        return user_page(request, person, form)
    reset_password(person, form.cleaned_data["password"])
    if person == request.user:
        update_session_auth_hash(request, person)
    messages.success(request, _("%(name)s has a new password.") % {"name": person.username})
    return redirect("users")


def user_page(request: Request, person: User, password_form: Any) -> HttpResponse:
    standing_form = StandingForm(initial={"administrator": person.is_staff, "active": person.is_active})
    context = {"person": person, "standing_form": standing_form, "password_form": password_form}
    return render(request, "accounts/user.html", context)
