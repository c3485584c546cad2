"""Administrators' pages for the advisers that projects may use."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from annotation.advice.endpoints import (
    MOST_NAMES,
    MOST_PARALLEL,
    change_adviser,
    register_adviser,
    remove_adviser,
)
from annotation.advisers.models import Adviser
from annotation.messages import translated
from annotation.web.guards import Request, administrator_page
from classifier.messages import InputError


class AdviserForm(forms.Form):
    key = forms.CharField(
        label=_("Key"),
        required=False,
        max_length=4000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("A local server needs none. A key is never shown again, and backups leave it out."),
    )
    parallel = forms.IntegerField(
        label=_("Requests at once"), min_value=1, max_value=MOST_PARALLEL, initial=4
    )
    names_a_request = forms.IntegerField(
        label=_("Names in a request"),
        min_value=1,
        max_value=MOST_NAMES,
        initial=5,
        help_text=_("Five suit a local server. Twenty take fewer tokens, but need a context of 16,000."),
    )


class NewAdviserForm(AdviserForm):
    url = forms.CharField(label=_("Address"), max_length=500, help_text="http://localhost:11434/v1")
    model = forms.CharField(label=_("Name of the language model"), max_length=200)
    field_order = ["url", "model"]


@sensitive_post_parameters()
@administrator_page
def advisers(request: Request) -> HttpResponse:
    form = NewAdviserForm(request.POST or None)
    if form.is_valid():
        try:
            register_adviser(**form.cleaned_data)
        except InputError as error:
            form.add_error(None, translated(error.message))
        else:
            messages.success(request, _("Managers can now turn this adviser on in their projects."))
            return redirect("advisers")
    listed = Adviser.objects.annotate(projects=Count("consents")).order_by("pk")
    return render(request, "advice/advisers.html", {"advisers": listed, "form": form})


@sensitive_post_parameters()
@administrator_page
def adviser(request: Request, adviser_id: int) -> HttpResponse:
    shown = get_object_or_404(Adviser, pk=adviser_id)
    initial = {"parallel": shown.parallel, "names_a_request": shown.names_a_request}
    form = AdviserForm(request.POST or None, initial=initial)
    if shown.has_key:
        form.fields["key"].help_text = _("Leave it empty to keep the present key.")
    if form.is_valid():
        change_adviser(shown, **{name: value for name, value in form.cleaned_data.items() if value})
        messages.success(request, _("The adviser is saved."))
        return redirect("advisers")
    return render(request, "advice/adviser.html", {"adviser": shown, "form": form})


@administrator_page
@require_POST
def remove(request: Request, adviser_id: int) -> HttpResponse:
    remove_adviser(get_object_or_404(Adviser, pk=adviser_id), by=request.user)
    return redirect("advisers")
