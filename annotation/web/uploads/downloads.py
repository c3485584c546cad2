"""Downloads: a coded file, the labels, and the rows that were left out."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.exports.columns import extra_columns
from annotation.exports.downloads import left_out_file, stored_file
from annotation.exports.requests import request_coded_file, request_labels
from annotation.imports.files.uploads import WITH_ROWS, uploads_of
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page


@require_http_methods(["GET", "HEAD", "POST"])
@project_page(Role.VIEWER)
def download(request: Request, project: Project, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(uploads_of(project), pk=upload_id, purpose__in=WITH_ROWS)
    if request.method == "POST":
        form = request.POST
        export = request_coded_file(
            project, upload, format=form.get("format", "xlsx"), extras=form.getlist("extras"), by=request.user
        )
        return redirect("export", project.pk, export.pk)
    last = project.exports.filter(author=request.user, upload__isnull=False).order_by("id").last()
    context = {
        "upload": upload,
        "columns": extra_columns(project),
        "replaced": upload.purpose == "names"
        and not project.archived
        and upload.items.filter(counted=False).count(),
        "ticked": last.extras if last else [],
        "one_sheet": sum(layout["include"] for layout in upload.reading.get("layouts", [])) == 1,
    }
    return render(request, "uploads/download.html", context)


@require_POST
@project_page(Role.VIEWER)
def labels(request: Request, project: Project) -> HttpResponse:
    export = request_labels(project, format=request.POST.get("format", "xlsx"), by=request.user)
    return redirect("export", project.pk, export.pk)


@require_safe
@project_page(Role.VIEWER)
def export(request: Request, project: Project, export_id: int) -> HttpResponse:
    return render(
        request, "uploads/export.html", {"export": get_object_or_404(project.exports, pk=export_id)}
    )


@require_safe
@project_page(Role.VIEWER)
def export_file(request: Request, project: Project, export_id: int) -> HttpResponseBase:
    export = get_object_or_404(project.exports, pk=export_id)
    return stored_file(export.file, export.name)


@require_safe
@project_page(Role.VIEWER)
def rejected_rows(request: Request, project: Project, upload_id: int) -> HttpResponseBase:
    return left_out_file(get_object_or_404(uploads_of(project), pk=upload_id))
