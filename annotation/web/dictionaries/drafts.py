"""A file's preview before its entries are imported."""

import json
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRefresh

from annotation.dictionaries.files import change_draft, delete_draft, import_draft, reading_of, shown_preview
from annotation.dictionaries.models import KINDS, DictionaryDraft, StoredDictionary, StoredEntry
from annotation.web.dictionaries.guards import dictionary_page
from annotation.web.guards import Request
from annotation.web.validation import tidy
from workbooks.formats.encodings import ENCODINGS

SHAPES = {
    "table": _("A table with a column for each field"),
    "lines": _("Lines such as «laptop = notebook»"),
    "skip": _("Leave this sheet out"),
}
FIELDS = {
    "": _("Leave out"),
    "word": _("Word or phrase"),
    "synonyms": _("Synonyms"),
    "expansion": _("What the abbreviation stands for"),
    "definition": _("Definition"),
    "broader": _("Broader words"),
    "topics": _("Topics"),
    "strength": _("Strength, 0 to 1"),
    "polarity": _("Effect"),
    "kind": _("Kind"),
}


@dictionary_page(changing=True)
def draft_page(request: Request, dictionary: StoredDictionary, draft_id: int) -> HttpResponse:
    draft = get_object_or_404(dictionary.drafts, pk=draft_id)
    if request.method == "POST":
        _act(request, draft)
        if not dictionary.drafts.filter(pk=draft_id).exists():
            return redirect("dictionary", dictionary.pk)
        return HttpResponseClientRefresh() if request.htmx else redirect(request.path)
    preview = shown_preview(draft)
    for sheet in preview["sheets"] if preview else ():
        sheet["sample"] = [StoredEntry(**entry) for entry in sheet["sample"]]
    context: dict[str, Any] = {
        "dictionary": dictionary,
        "draft": draft,
        "preview": preview,
        "job": reading_of(draft),
    }
    context |= {"shapes": SHAPES, "fields": FIELDS, "kinds": KINDS, "seen": _seen(draft)}
    context["counts"] = [(KINDS[kind], count) for kind, count in preview["kinds"].items()] if preview else []
    options = [(each["encoding"], each["line"]) for each in (preview or {}).get("encoding_options", ())]
    # A doubtful guess is not shown as chosen, or the next change would send it as the answer.
    current = draft.encoding or (preview["encoding"] if preview and not options else "")
    context |= {"encoding_options": options, "encodings": dict.fromkeys([current, *ENCODINGS])}
    return render(request, "dictionaries/draft.html", context)


def _act(request: Request, draft: DictionaryDraft) -> None:
    action, given = request.POST.get("action"), request.POST
    if action == "discard":
        delete_draft(draft)
    elif action == "reset":
        change_draft(draft, by=request.user, kind="", encoding="", sheets={})
    elif given.get("seen") != _seen(draft):
        messages.warning(request, _("Somebody has changed this preview meanwhile. Look at it again."))
    elif action == "import":
        import_draft(draft, by=request.user)
    elif action == "sheet":
        change_draft(draft, by=request.user, sheets=draft.sheets | _sheet_choice(draft, given))
    elif action == "file":
        kind, encoding = given.get("kind", ""), given.get("answer-encoding") or given.get("encoding", "")
        encoding = tidy(encoding)[:50]
        change_draft(draft, by=request.user, kind=kind if kind in KINDS else "", encoding=encoding)


def _seen(draft: DictionaryDraft) -> str:
    choices = json.dumps([draft.kind, draft.encoding, draft.sheets], sort_keys=True)
    return sha256(choices.encode()).hexdigest()


def _sheet_choice(draft: DictionaryDraft, given: QueryDict) -> dict[str, Any]:
    for place, sheet in enumerate(draft.preview["sheets"] if draft.preview else ()):
        if given.get("sheet") == str(place):
            row, shape = given.get("header_row", ""), given.get("shape", "")
            header_row = int(row[:9]) if row.isdecimal() else 0
            letters = [c["letter"] for c in sheet["columns"] if given.get(c["letter"]) in FIELDS]
            # Under another header, the columns are guessed anew.
            columns = {letter: given[letter] for letter in letters if header_row == sheet["header_row"]}
            choice = {"shape": shape if shape in SHAPES else "", "header_row": header_row, "columns": columns}
            return {sheet["name"]: choice}
    return {}
