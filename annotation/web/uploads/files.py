"""A project's files: the list, a new one, and each one's page."""

from typing import Any

from django.contrib import messages
from django.db.models import Count, OuterRef, QuerySet, Subquery, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from annotation.corpora.models import RowError, Upload
from annotation.imports.demo import create_demo
from annotation.imports.facets import add_facet
from annotation.imports.files.uploads import (
    WITH_ROWS,
    AlreadyUploaded,
    discard,
    receive_file,
    receive_text,
    uploads_of,
)
from annotation.imports.files.withdrawal import may_withdraw, withdraw
from annotation.imports.models import Import
from annotation.imports.rows.comparison import agreement
from annotation.imports.unlisted.codes import files_to_settle, unlisted_codes, waiting_codes
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.messages import translated
from annotation.papers.statement import record_of
from annotation.projects.archive import as_seen_by, counted_items
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page
from annotation.web.rubricators.drafts import draft_page
from annotation.web.templatetags.keta import number
from annotation.web.uploads.lookup import follow, own_upload
from annotation.web.uploads.preview import preview_page

Purpose, State = Upload.Purpose, Upload.State
SHOWN_ROWS = 50


@require_safe
@project_page(Role.VIEWER)
def uploads(request: Request, project: Project) -> HttpResponse:
    waiting = waiting_codes(project).filter(upload=OuterRef("pk")).order_by().values("upload")
    listed = uploads_of(project).annotate(
        waiting=Subquery(waiting.annotate(codes=Count("id")).values("codes"))
    )
    listed = listed.select_related("author").defer("reading").order_by("-id")
    return render(
        request,
        "uploads/list.html",
        {
            "uploads": [as_seen_by(project, upload) for upload in listed],
            "signed": sign_offs_in_force(project),
        },
    )


@require_POST
@project_page(Role.MANAGER)
def new(request: Request, project: Project) -> HttpResponse:
    purpose, text = request.POST.get("purpose", Purpose.NAMES), request.POST.get("text", "")
    try:
        if file := request.FILES.get("file"):
            upload = receive_file(project, file, purpose, at_once=False, by=request.user)
        else:
            upload = receive_text(
                project, text, purpose, name=_("Pasted text") + ".txt", at_once=False, by=request.user
            )
    except AlreadyUploaded as error:
        if error.earlier.state != State.DRAFT:
            messages.info(request, translated(error.message))
        return redirect("upload", project.pk, error.earlier.pk)
    return follow(project, upload)


@require_safe
@project_page(Role.VIEWER)
def upload(request: Request, project: Project, upload_id: int) -> HttpResponse:
    upload = as_seen_by(project, get_object_or_404(uploads_of(project), pk=upload_id))
    import_ = project.imports.filter(upload=upload).select_related("job").defer("transitions").first()
    if import_ and upload.state == State.DRAFT and request.role >= Role.MANAGER and not project.archived:
        return (preview_page if upload.purpose in WITH_ROWS else draft_page)(request, import_)
    if import_ and upload.state == State.IMPORTED and "follow" in request.GET:
        return lead_on(request, project, import_)
    rejected, left_out = (upload.row_errors.filter(expected=flag).order_by("id") for flag in (False, True))
    context: dict[str, Any] = {
        "upload": upload,
        "import": import_,
        "may_withdraw": may_withdraw(project, upload),
        "signed": upload.pk in sign_offs_in_force(project),
        "record": record_of(project, upload),
        "has_rows": upload.purpose in WITH_ROWS,
        "rejected": {"count": rejected.count(), "rows": named(upload, rejected)},
        "left_out": {"count": left_out.count(), "rows": named(upload, left_out)},
        "unlisted": unlisted_codes(project).filter(upload=upload).count(),
        "waiting": waiting_codes(project)
        .filter(upload=upload)
        .aggregate(codes=Count("id"), rows=Sum("rows")),
    }
    if upload.state in Upload.IN_FORCE and upload.purpose == Purpose.NAMES:
        context["replaced"] = upload.items.count() - counted_items(project).filter(upload=upload).count()
        context["corrected"] = upload.items.exclude(corrected_code="").count() if import_ else 0
        context["agreement"] = agreement(project, upload) if import_ and not import_.trusted else None
    return render(request, "uploads/upload.html", context)


def named(upload: Upload, errors: QuerySet[RowError]) -> list[dict[str, Any]]:
    """The first rows, with their sheet's name where the file has several."""
    sheets = upload.sheet_names
    return [
        {**error, "sheet": sheets[error["sheet"]] if len(sheets) > 1 else ""}
        for error in errors.values("sheet", "row", "message", "values")[:SHOWN_ROWS]
    ]


def where_keys_are_added(project: Project) -> HttpResponse:
    waiting = waiting_codes(project).order_by("upload_id").last()
    if waiting:
        return redirect("unlisted-codes", project.pk, waiting.upload_id)
    return redirect("context", project.pk)


def lead_on(request: Request, project: Project, import_: Import) -> HttpResponse:
    """A finished import sends its user to whatever needs them next."""
    upload = import_.upload
    edition = f"{reverse('edition', args=[project.pk])}?to={import_.rubricator_id}"
    if import_.key_column:
        return where_keys_are_added(project)
    if upload.purpose == Purpose.KEY:
        return redirect(f"{edition}&key={upload.pk}")
    if upload.purpose == Purpose.RUBRICATOR and import_.rubricator_id != project.rubricator_id:
        return redirect(edition)
    if upload.purpose == Purpose.RUBRICATOR:
        done = ngettext(
            "“%(name)s”: %(count)s code imported.", "“%(name)s”: %(count)s codes imported.", upload.rows
        )
    else:
        done = ngettext(
            "“%(name)s”: %(count)s row imported.", "“%(name)s”: %(count)s rows imported.", upload.rows
        )
    # The progress bar may reload the page twice; reading the waiting messages drops the first one's.
    list(messages.get_messages(request))
    messages.success(request, done % {"name": upload.name, "count": number(upload.rows)})
    if files_to_settle(project).filter(pk=upload.pk).exists():
        return redirect("unlisted-codes", project.pk, upload.pk)
    if upload.row_errors.filter(expected=False).exists():
        return redirect("upload", project.pk, upload.pk)
    return redirect("project", project.pk)


@require_POST
@project_page(Role.MANAGER)
def remove(request: Request, project: Project, upload_id: int) -> HttpResponse:
    """Then back to where such a file is chosen."""
    upload = own_upload(project, upload_id)
    of_column = project.imports.filter(upload=upload).exclude(key_column="").exists()
    discard(upload)
    if of_column:
        return where_keys_are_added(project)
    if project.rubricator and upload.purpose not in WITH_ROWS:
        return redirect("edition", project.pk)
    started = uploads_of(project).filter(purpose=Purpose.NAMES, state=State.IMPORTED).exists()
    return redirect("uploads" if started else "project", project.pk)


@require_POST
@project_page(Role.MANAGER)
def take_back(request: Request, project: Project, upload_id: int) -> HttpResponse:
    withdraw(project, get_object_or_404(uploads_of(project), pk=upload_id), by=request.user)
    return redirect("upload", project.pk, upload_id)


@require_POST
@project_page(Role.MANAGER)
def facet(request: Request, project: Project) -> HttpResponse:
    return redirect("project", add_facet(project, request.POST.get("name", ""), by=request.user).pk)


@require_POST
def demo(request: Request) -> HttpResponse:
    return redirect("project", create_demo(by=request.user).pk)
