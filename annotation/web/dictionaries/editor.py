"""Searching a dictionary, and editing its entries inline and in bulk."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from annotation.dictionaries.drafts import add_entries, remove_entries, replace_entry, set_strength
from annotation.dictionaries.files import latest_import
from annotation.dictionaries.forms import EntryForm
from annotation.dictionaries.models import KINDS, StoredDictionary
from annotation.dictionaries.search import find_entries
from annotation.projects.dictionary_access import (
    manages,
    visible_entries,
)
from annotation.vocabulary.usage import borrowers
from annotation.web.dictionaries.guards import dictionary_page
from annotation.web.dictionaries.shelf import DictionaryFileForm
from annotation.web.guards import Request
from annotation.web.validation import cleaned, ticked_ids

ENTRIES_A_PAGE = 50


class StrengthForm(forms.Form):
    strength = forms.FloatField(label=EntryForm.base_fields["strength"].label, min_value=0.01, max_value=1)


@dictionary_page()
def entries_page(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    return _editor(request, dictionary, EntryForm())


@require_POST
@dictionary_page(changing=True)
def add(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    form = EntryForm(request.POST)
    if not form.is_valid():
        return _editor(request, dictionary, form)
    add_entries(dictionary, [form.entry()])
    return redirect("dictionary", dictionary.pk)


@dictionary_page(changing=True)
def edit(request: Request, dictionary: StoredDictionary, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(dictionary.entries, pk=entry_id)
    form = EntryForm(request.POST or None, initial=model_to_dict(entry), auto_id=f"entry{entry.pk}_%s")
    if form.is_valid():
        replace_entry(entry, form.entry())
        return HttpResponseClientRefresh()
    return render(request, "dictionaries/entry_editor.html", {"entry": entry, "form": form})


@require_POST
@dictionary_page(changing=True)
def change_in_bulk(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    entries = dictionary.entries.drafted().filter(pk__in=ticked_ids(request, "entries"))
    if request.POST.get("action") == "strength":
        set_strength(dictionary, entries, cleaned(StrengthForm(request.POST))["strength"])
    else:
        remove_entries(entries)
    return HttpResponseClientRefresh()


def _editor(request: Request, dictionary: StoredDictionary, form: EntryForm) -> HttpResponse:
    query, kind = request.GET.get("q", ""), request.GET.get("kind", "")
    entries = find_entries(visible_entries(request.user, dictionary), query, kind if kind in KINDS else "")
    editable = manages(request.user, dictionary.project)
    context: dict[str, Any] = {
        "editable": editable,
        "dictionary": dictionary,
        "page": Paginator(entries, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        "query": query,
        "kind": kind,
    }
    if request.htmx.target == "entries":
        return render(request, "dictionaries/entries.html", context)
    context |= {
        "form": form,
        "import_form": DictionaryFileForm(auto_id="import_%s"),
        "kinds": KINDS,
        "job": latest_import(dictionary) if editable else None,
        "borrowers": len(borrowers(dictionary)),
    }
    return render(request, "dictionaries/editor.html", context)
