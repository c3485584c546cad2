"""The page where a file's unlisted codes are mapped, added or ignored."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from annotation.corpora.models import Upload
from annotation.imports.unlisted.codes import (
    ADD,
    IGNORE,
    files_to_settle,
    is_changeable,
    parents_of,
    settle_unlisted,
    undecided_rows,
    unlisted_codes,
)
from annotation.imports.unlisted.offers import Offer, code_column_of, meanings_of
from annotation.projects.models import Project, Role
from annotation.rubricators.matcher import matcher_of
from annotation.rubricators.trees import tree_of
from annotation.web.guards import Request, project_page
from annotation.web.uploads.lookup import own_upload

CODES_A_PAGE = 50


@require_http_methods(["GET", "HEAD", "POST"])
@project_page(Role.MANAGER)
def unlisted(request: Request, project: Project, upload_id: int) -> HttpResponse:
    upload = own_upload(project, upload_id)
    if request.method == "POST":
        return settle(request, project, upload)
    rubricator = project.require_rubricator()
    tree, matcher = tree_of(rubricator), matcher_of(rubricator)
    codes = unlisted_codes(project).filter(upload=upload).select_related("mapped_to")
    page = Paginator(codes, CODES_A_PAGE).get_page(request.GET.get("page"))
    parents = parents_of(tree, [code.written for code in page])
    meanings = meanings_of(project, upload, list(page))
    undecided = set(
        undecided_rows(project).filter(upload=upload).values_list("given_code", flat=True).distinct()
    )
    rows = []
    for code in page:
        above = [tree.hierarchy[parents[code.written]]] if code.written in parents else []
        title, offers = meanings[code.written]
        if not code.candidates:
            offers += [
                Offer(node.code, 0.0, False) for node in above if node.code not in {o.code for o in offers}
            ]
        rows.append(
            {
                "code": code,
                "field": f"code-{code.pk}",
                "candidates": code.candidates,
                "parent": above[0] if above else None,
                "inherited": tree.attributes(above[0].code) if above else {},
                "decided": not code.mapped_to and code.written not in undecided,
                "title": title,
                "changeable": is_changeable(code, rubricator),
                "retired": any(tree.hierarchy[c].retired for c in matcher.match(code.written, False)),
                "targets": [(tree.hierarchy[offer.code], offer) for offer in offers],
            }
        )
    context = {
        "upload": upload,
        "rubricator": rubricator,
        "page": page,
        "rows": rows,
        "open": codes.filter(mapped_to=None, ignored=False).exists(),
        "titled": any(meaning.title for meaning in meanings.values()),
        "column": code_column_of(upload),
        "keyed": any(offer.by_key for meaning in meanings.values() for offer in meaning.offers),
    }
    return render(request, "uploads/unlisted.html", context)


def settle(request: Request, project: Project, upload: Upload) -> HttpResponse:
    """Only what differs from the table as it was shown is a ruling."""
    form, mapped, added, ignored, reopened = request.POST, {}, {}, [], []
    for code in unlisted_codes(project).filter(upload=upload):
        action, _colon, candidate = form.get(f"action-{code.pk}", "").partition(":")
        if action == "map":
            mapped[code.written] = candidate or form.get(f"code-{code.pk}", "")
        elif action == ADD:
            added[code.written] = form.get(f"title-{code.pk}", "")
        elif action == IGNORE:
            ignored.append(code.written)
        elif action == "reopen":
            reopened.append(code.written)
    rest = form.get("rest", "")
    if not (mapped or added or ignored or reopened or rest):
        return go(request, "project", project.pk)
    untitled = settle_unlisted(
        project,
        upload,
        mapped=mapped,
        added=added,
        ignored=ignored,
        reopened=reopened,
        rest=rest,
        by=request.user,
    ).untitled
    messages.success(request, _("Saved. Keta is recounting the file's labels."))
    if untitled:
        said = ngettext(
            "%(count)s code was added without a title. You can give it one on the Rubricator page.",
            "%(count)s codes were added without titles. You can give them titles on the Rubricator page.",
            untitled,
        )
        messages.warning(request, said % {"count": untitled})
    if files_to_settle(project).filter(pk=upload.pk).exists():
        return go(request, "unlisted-codes", project.pk, upload.pk)
    return go(request, "project", project.pk)


def go(request: Request, name: str, *arguments: int) -> HttpResponse:
    """The form is sent by htmx, so that a mistyped code does not cost the other choices."""
    address = reverse(name, args=arguments)
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
