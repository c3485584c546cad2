"""Dictionaries as wholes: the list, and making, filling, exporting and deleting one."""

from pathlib import Path
from typing import Any

from django import forms
from django.core.files.base import ContentFile
from django.db import transaction
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from annotation.dictionaries.files import import_file
from annotation.dictionaries.lifecycle import create_dictionary, delete_dictionary, rename_dictionary
from annotation.dictionaries.models import KINDS, StoredDictionary
from annotation.dictionaries.search import all_dictionaries
from annotation.exports.dictionaries import dictionary_file, exports_of
from annotation.exports.requests import FORMATS
from annotation.jobs.models import Job
from annotation.web.guards import Request, administrator_page
from annotation.web.validation import cleaned
from classifier.messages import InputError, gettext_noop


class NewDictionaryForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200, required=False)
    file = forms.FileField(
        label=_("File, if you have one"),
        required=False,
        help_text=_("CSV, xlsx or a MyThes thesaurus, gzipped or not."),
    )


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("File"), required=False, help_text=_("CSV, xlsx or a MyThes thesaurus, gzipped or not.")
    )
    lines = forms.CharField(
        label=_("Or paste entries, one a line"),
        required=False,
        widget=forms.Textarea({"rows": 6, "placeholder": _("laptop = notebook")}),
    )
    kind = forms.ChoiceField(
        label=_("Kind of the entries"), choices={"": _("As the file shows"), **KINDS}, required=False
    )


def shelf_page(request: Request) -> HttpResponse:
    context = {"dictionaries": all_dictionaries(), "form": NewDictionaryForm()}
    return render(request, "dictionaries/shelf.html", context)


@require_POST
@administrator_page
@transaction.atomic
def create(request: Request) -> HttpResponse:
    given = cleaned(NewDictionaryForm(request.POST, request.FILES))
    file = given["file"]
    name = given["name"] or (Path(file.name).name.partition(".")[0] if file else "")
    dictionary = create_dictionary(name or gettext("New dictionary"), by=request.user)
    if file:
        import_file(dictionary, file, by=request.user)
    return redirect("dictionary", dictionary.pk)


@require_POST
@administrator_page
def import_entries(request: Request, dictionary_id: int) -> HttpResponse:
    dictionary = get_object_or_404(StoredDictionary, pk=dictionary_id)
    given = cleaned(ImportForm(request.POST, request.FILES))
    if not given["file"] and not given["lines"]:
        raise InputError(gettext_noop("Choose a file, or paste some entries."))
    file: Any = given["file"] or ContentFile(given["lines"].encode(), "pasted.txt")
    import_file(dictionary, file, by=request.user, kind=given["kind"])
    return redirect("dictionary", dictionary.pk)


def export(request: Request, dictionary_id: int, file_format: str) -> HttpResponseBase:
    if file_format not in FORMATS:
        raise Http404
    file = dictionary_file(
        get_object_or_404(StoredDictionary, pk=dictionary_id), file_format, by=request.user
    )
    return redirect("dictionary-download", dictionary_id, file_format) if isinstance(file, Job) else file


def download_page(request: Request, dictionary_id: int, file_format: str) -> HttpResponse:
    """Where one waits for a large dictionary's file."""
    dictionary = get_object_or_404(StoredDictionary, pk=dictionary_id)
    job = exports_of(dictionary, file_format).filter(created_by=request.user).last()
    if job is None:
        return redirect("dictionary", dictionary.pk)
    return render(request, "dictionaries/download.html", {"dictionary": dictionary, "job": job})


@require_POST
@administrator_page
def rename(request: Request, dictionary_id: int) -> HttpResponse:
    rename_dictionary(get_object_or_404(StoredDictionary, pk=dictionary_id), request.POST.get("name", ""))
    return redirect("dictionary", dictionary_id)


@require_POST
@administrator_page
def delete(request: Request, dictionary_id: int) -> HttpResponse:
    delete_dictionary(get_object_or_404(StoredDictionary, pk=dictionary_id))
    return redirect("dictionaries")
