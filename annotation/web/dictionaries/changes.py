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
from annotation.vocabulary.usage import projects_previewed, projects_using, request_previews, unused_kinds
from annotation.web.dictionaries.editor import ENTRIES_A_PAGE
from annotation.web.dictionaries.guards import dictionary_page
from annotation.web.guards import Request
from annotation.web.validation import ticked_ids


@dictionary_page(changing=True)
def changes_page(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    changes = dictionary.entries.unsaved().order_by("sort_key", "id")
    projects = projects_previewed(dictionary, request.user)
    previews = [(project, current_preview(dictionary, project)) for project in projects]
    context = {
        "dictionary": dictionary,
        "page": Paginator(changes, ENTRIES_A_PAGE).get_page(request.GET.get("page")),
        "previews": previews,
        "others": projects_using(dictionary).count() - len(projects),
        "previews_missing": any(job is None for _, job in previews),
    }
    return render(request, "dictionaries/changes.html", context)


@require_POST
@dictionary_page(changing=True)
def preview(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    request_previews(dictionary, by=request.user)
    return HttpResponseClientRefresh()


@require_POST
@dictionary_page(changing=True)
def save(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    return _saved(request, save_changes(dictionary, by=request.user))


@require_POST
@dictionary_page(changing=True)
def discard(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    discard_draft(dictionary, ticked_ids(request, "entry") if "entry" in request.POST else None)
    return redirect(
        "dictionary-changes" if dictionary.entries.unsaved().exists() else "dictionary", dictionary.pk
    )


@dictionary_page()
def history_page(request: Request, dictionary: StoredDictionary) -> HttpResponse:
    revisions = dictionary.revisions.select_related("author").order_by("-number")
    page = Paginator(revisions, ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "dictionaries/history.html", {"dictionary": dictionary, "page": page})


@dictionary_page()
def revision_page(request: Request, dictionary: StoredDictionary, number: int) -> HttpResponse:
    revision = _revision(dictionary, number)
    changes = revision.dictionary.entries.filter(Q(added_in=number) | Q(removed_in=number))
    page = Paginator(changes.order_by("sort_key", "id"), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"dictionary": revision.dictionary, "revision": revision, "page": page}
    return render(request, "dictionaries/revision.html", context)


@require_POST
@dictionary_page(changing=True)
def restore(request: Request, dictionary: StoredDictionary, number: int) -> HttpResponse:
    return _saved(request, restore_revision(_revision(dictionary, number), by=request.user))


def _revision(dictionary: StoredDictionary, number: int) -> Revision:
    return get_object_or_404(dictionary.revisions, number=number)


def _saved(request: Request, revision: Revision) -> HttpResponse:
    messages.success(request, gettext("Saved as revision %(number)s.") % {"number": revision.number})
    projects = projects_previewed(revision.dictionary, request.user)
    for project in projects:
        if revision.dictionary.entries.filter(
            added_in=revision.number, kind__in=unused_kinds(project)
        ).exists():
            text = gettext(
                "The method of “%(name)s” ignores some of these entries. Its Words page says which."
            )
            messages.warning(request, text % {"name": project.name})
    # With one project, its overview shows the retraining and offers the next step.
    if len(projects) == 1:
        return redirect("project", projects[0].pk)
    return redirect("dictionary", revision.dictionary_id)
