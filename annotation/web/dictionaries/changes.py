"""A dictionary's unsaved changes with their preview, and its history."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from annotation.dictionaries.models import Revision, StoredDictionary
from annotation.dictionaries.revisions import restore_revision, save_changes
from annotation.vocabulary.previews import current_preview, discard_draft
from annotation.vocabulary.usage import projects_using, request_previews
from annotation.web.dictionaries.editor import ENTRIES_A_PAGE
from annotation.web.guards import Request, administrator_page
from annotation.web.validation import ticked_ids


@administrator_page
def changes_page(request: Request, dictionary_id: int) -> HttpResponse:
    dictionary = get_object_or_404(StoredDictionary, pk=dictionary_id)
    changes = dictionary.entries.unsaved().order_by("sort_key", "id")
    previews = [(project, current_preview(dictionary, project)) for project in projects_using(dictionary)]
    context = {
        "dictionary": dictionary,
        "page": Paginator(changes, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        "previews": previews,
        "previews_missing": any(job is None for _, job in previews),
    }
    return render(request, "dictionaries/changes.html", context)


@require_POST
@administrator_page
def preview(request: Request, dictionary_id: int) -> HttpResponse:
    request_previews(get_object_or_404(StoredDictionary, pk=dictionary_id), by=request.user)
    return HttpResponseClientRefresh()


@require_POST
@administrator_page
def save(request: Request, dictionary_id: int) -> HttpResponse:
    return _saved(
        request, save_changes(get_object_or_404(StoredDictionary, pk=dictionary_id), by=request.user)
    )


@require_POST
@administrator_page
def discard(request: Request, dictionary_id: int) -> HttpResponse:
    dictionary = get_object_or_404(StoredDictionary, pk=dictionary_id)
    discard_draft(dictionary, ticked_ids(request, "entry") if "entry" in request.POST else None)
    return redirect(
        "dictionary-changes" if dictionary.entries.unsaved().exists() else "dictionary", dictionary.pk
    )


def history_page(request: Request, dictionary_id: int) -> HttpResponse:
    dictionary = get_object_or_404(StoredDictionary, pk=dictionary_id)
    revisions = dictionary.revisions.select_related("author").order_by("-number")
    page = Paginator(revisions, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "dictionaries/history.html", {"dictionary": dictionary, "page": page})


def revision_page(request: Request, dictionary_id: int, number: int) -> HttpResponse:
    revision = _revision(dictionary_id, number)
    changes = revision.dictionary.entries.filter(Q(added_in=number) | Q(removed_in=number))
    page = Paginator(changes.order_by("sort_key", "id"), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"dictionary": revision.dictionary, "revision": revision, "page": page}
    return render(request, "dictionaries/revision.html", context)


@require_POST
@administrator_page
def restore(request: Request, dictionary_id: int, number: int) -> HttpResponse:
    return _saved(request, restore_revision(_revision(dictionary_id, number), by=request.user))


def _revision(dictionary_id: int, number: int) -> Revision:
    return get_object_or_404(get_object_or_404(StoredDictionary, pk=dictionary_id).revisions, number=number)


def _saved(request: Request, revision: Revision) -> HttpResponse:
    messages.success(request, gettext("Saved as revision %(number)s.") % {"number": revision.number})
    projects = list(projects_using(revision.dictionary)[:2])
    # With one project, its overview shows the retraining and offers the next step.
    if len(projects) == 1:
        return redirect("project", projects[0].pk)
    return redirect("dictionary", revision.dictionary_id)
