"""Dictionaries as wholes: the list, and making, filling, exporting and deleting one."""

from pathlib import Path
from typing import Any, cast

from django import forms
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.accounts.models import User
from annotation.dictionaries.files import draft_file
from annotation.dictionaries.lifecycle import create_dictionary, delete_dictionary, rename_dictionary
from annotation.dictionaries.models import KINDS, StoredDictionary
from annotation.exports.dictionaries import dictionary_file, exports_of
from annotation.exports.requests import FORMATS
from annotation.jobs.models import Job
from annotation.projects.access import visible_projects
from annotation.projects.dictionary_access import (
    managed_projects,
    open_owner,
    visible_dictionaries,
)
from annotation.vocabulary.usage import set_published
from annotation.web.dictionaries.guards import dictionary_page
from annotation.web.guards import Request
from annotation.web.validation import cleaned
from classifier.messages import InputError, gettext_noop

FILE_HELP = _(
    "A table of words and their synonyms, lines such as «laptop = notebook», or a MyThes thesaurus."
)


class NewDictionaryForm(forms.Form):
    name = forms.CharField(
        label=pgettext_lazy("of a project or a dictionary", "Name"), max_length=200, required=False
    )
    file = forms.FileField(
        label=_("File, if you have one"),
        required=False,
        help_text=FILE_HELP,
    )
    project = forms.TypedChoiceField(label=_("Belongs to"), coerce=int, empty_value=None, required=False)

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.owners: list[tuple[object, str]] = [(p.pk, p.name) for p in managed_projects(user)]
        if user.is_staff:
            self.owners.append(("", gettext("No project: published for everybody")))
        cast(forms.ChoiceField, self.fields["project"]).choices = self.owners
        self.fields["project"].required = not user.is_staff
        # Left empty, it would select the choice that publishes the dictionary.
        if self.owners and not self.initial.get("project"):
            self.initial["project"] = self.owners[0][0]


class DictionaryFileForm(forms.Form):
    file = forms.FileField(label=_("File"), required=False, help_text=FILE_HELP)
    lines = forms.CharField(
        label=_("Or paste entries, one a line"),
        required=False,
        widget=forms.Textarea({"rows": 6, "placeholder": _("laptop = notebook")}),
    )
    kind = forms.ChoiceField(
        label=_("Kind of the entries"), choices={"": _("As the file shows"), **KINDS}, required=False
    )


def shelf_page(request: Request) -> HttpResponse:
    projects = set(visible_projects(request.user).values_list("pk", flat=True))
    context = {
        "dictionaries": visible_dictionaries(request.user).prefetch_related("project"),
        "own_projects": projects,
        "form": NewDictionaryForm(request.user, initial={"project": request.GET.get("project")}),
    }
    return render(request, "dictionaries/shelf.html", context)


@require_POST
@transaction.atomic
def create(request: Request) -> HttpResponse:
    given = cleaned(NewDictionaryForm(request.user, request.POST, request.FILES))
    open_owner(request.user, given["project"])
    file = given["file"]
    name = given["name"] or (Path(file.name).name.partition(".")[0] if file else "")
    dictionary = create_dictionary(
        name or gettext("New dictionary"), by=request.user, project_id=given["project"]
    )
    if file:
        return redirect("dictionary-draft", dictionary.pk, draft_file(dictionary, file, by=request.user).pk)
    return redirect("dictionary", dictionary.pk)


@require_POST
@dictionary_page(changing=True)
def import_entries(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    given = cleaned(DictionaryFileForm(request.POST, request.FILES))
    if not given["file"] and not given["lines"]:
        raise InputError(gettext_noop("Choose a file, or paste some entries."))
    file: Any = given["file"] or ContentFile(given["lines"].encode(), "pasted.txt")
    draft = draft_file(dictionary, file, by=request.user, kind=given["kind"])
    return redirect("dictionary-draft", dictionary.pk, draft.pk)


@dictionary_page()
def export(request: Request, dictionary: StoredDictionary, file_format: str) -> HttpResponseBase:
    if file_format not in FORMATS:
        raise Http404
    file = dictionary_file(dictionary, file_format, by=request.user)
    return redirect("dictionary-download", dictionary.pk, file_format) if isinstance(file, Job) else file


@dictionary_page()
def download_page(request: Request, dictionary: StoredDictionary, file_format: str) -> HttpResponse:
    """Where one waits for a large dictionary's file."""
    job = exports_of(dictionary, file_format).filter(created_by=request.user).last()
    if job is None:
        return redirect("dictionary", dictionary.pk)
    return render(request, "dictionaries/download.html", {"dictionary": dictionary, "job": job})


@require_POST
@dictionary_page(changing=True)
def rename(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    rename_dictionary(dictionary, request.POST.get("name", ""))
    return redirect("dictionary", dictionary.pk)


@require_POST
@dictionary_page(changing=True)
def delete(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    delete_dictionary(dictionary)
    return redirect("dictionaries")


@require_POST
@dictionary_page()
def publish(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    set_published(dictionary, request.POST.get("published") == "yes", by=request.user)
    return redirect("dictionary", dictionary.pk)
