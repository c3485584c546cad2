"""A user's own page: language, password and API tokens."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotation.accounts.tokens import issue_token, revoke_token
from annotation.accounts.users import set_password
from annotation.web.accounts.forms import ChangePasswordForm, LanguageForm, TokenForm
from annotation.web.guards import Request


@never_cache
def account(request: Request, **shown: Any) -> HttpResponse:
    context = {
        "language_form": LanguageForm(initial={"language": request.user.language}),
        "password_form": ChangePasswordForm(request.user),
        "token_form": TokenForm(),
        "tokens": request.user.tokens.filter(revoked_at=None, project_id=None),
    }
    return render(request, "accounts/account.html", context | shown)


@require_POST
def change_language(request: Request) -> HttpResponse:
    form = LanguageForm(request.POST)
    if not form.is_valid():
        return account(request, language_form=form)
    request.user.language = form.cleaned_data["language"]
    request.user.save(update_fields=["language"])
    return redirect("account")


@require_POST
def change_password(request: Request) -> HttpResponse:
    form = ChangePasswordForm(request.user, request.POST)
    if not form.is_valid():
        return account(request, password_form=form)
    set_password(request.user, form.cleaned_data["password"])
    update_session_auth_hash(request, request.user)
    messages.success(request, _("Your password is changed, and you are signed out everywhere else."))
    return redirect("account")


@require_POST
def new_token(request: Request) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        return account(request, token_form=form)
    # No redirect: the secret would have to wait in a cookie or the session.
    return account(request, secret=issue_token(request.user, form.cleaned_data["name"])[1])


@require_POST
def revoke(request: Request, token_id: int) -> HttpResponse:
    revoke_token(get_object_or_404(request.user.tokens, pk=token_id))
    messages.success(request, _("The token is revoked."))
    return redirect("account")
