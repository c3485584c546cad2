from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from annotation.accounts.models import User
from annotation.accounts.throttle import WINDOW_MINUTES, admit_attempt, forget_attempts
from annotation.accounts.users import user_named


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The name or the password is wrong."),
        "throttled": _("Too many attempts. Wait %(minutes)s minutes and try again."),
    }

    def clean_username(self) -> str:
        user = user_named(self.cleaned_data["username"])
        return user.username if user else self.cleaned_data["username"]

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        name = self.cleaned_data["username"]
        if not admit_attempt(name, self.request.META.get("REMOTE_ADDR", "") if self.request else ""):
            raise ValidationError(self.error_messages["throttled"], "throttled", {"minutes": WINDOW_MINUTES})
        cleaned = super().clean()
        forget_attempts(name)
        return cleaned


def new_password_field(label: Any, help_text: Any = "") -> forms.CharField:
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    return forms.CharField(label=label, help_text=help_text, strip=False, max_length=256, widget=widget)


class NewPasswordForm(forms.Form):
    password = new_password_field(_("Password"), _("At least 8 characters, and not a common password."))
    repeat = new_password_field(_("Password again"))

    def clean_password(self) -> str:
        validate_password(self.cleaned_data["password"])
        return self.cleaned_data["password"]

    def clean_repeat(self) -> str:
        repeat = self.cleaned_data["repeat"]
        if repeat != self.cleaned_data.get("password", repeat):
            raise ValidationError(_("The two passwords differ."))
        return repeat


class ChangePasswordForm(NewPasswordForm):
    current = forms.CharField(
        label=_("Current password"),
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )
    field_order = ["current"]

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user
        self.fields["password"].label = _("New password")

    def clean_current(self) -> str:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise ValidationError(_("This is not your current password."))
        return self.cleaned_data["current"]


class NewAccountForm(NewPasswordForm):
    username = UsernameField(label=_("Username"), max_length=150, validators=[User.username_validator])
    field_order = ["username"]


class NewUserForm(NewAccountForm):
    administrator = forms.BooleanField(
        label=_("Administrator"), required=False, help_text=_("Manages accounts and sees every project.")
    )


class StandingForm(forms.Form):
    administrator = NewUserForm.base_fields["administrator"]
    active = forms.BooleanField(
        label=_("May sign in"),
        required=False,
        help_text=_("Switching it off ends its sessions, tokens and invitations. Its decisions stay."),
    )


class LanguageForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"), required=False, choices=[("", _("The same as my browser")), *settings.LANGUAGES]
    )


class TokenForm(forms.Form):
    name = forms.CharField(label=_("What the token is for"), max_length=100)
