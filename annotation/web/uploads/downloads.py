"""Downloads: a coded file, the labels, and the rows that were left out."""

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.exports.columns import extra_columns
from annotation.exports.downloads import left_out_file, stored_file
from annotation.exports.options import own_wording, remember_options, usual_options
from annotation.exports.requests import request_coded_file, request_labels
from annotation.imports.files.uploads import WITH_ROWS, uploads_of
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page
from workbooks.coded.wording import header_in, status_in


@require_http_methods(["GET", "HEAD", "POST"])
@project_page(Role.VIEWER)
def download(request: Request, project: Project, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(uploads_of(project), pk=upload_id, purpose__in=WITH_ROWS)
    extras, wording = usual_options(project, upload, request.user)
    if request.method == "POST":
        form = request.POST
        if "usual" not in form:
            extras, wording = form.getlist("extras"), form.get("wording", "")
        format = form.get("format", "xlsx")
        export = request_coded_file(
            project, upload, format=format, extras=extras, wording=wording, by=request.user
        )
        remember_options(project, upload, request.user, extras, wording)
        return redirect("export", project.pk, export.pk)
    sign_off = sign_offs_in_force(project).get(upload.pk)
    own = own_wording()
    context = {
        "upload": upload,
        "columns": extra_columns(project, upload),
        "sign_off": sign_off,
        "replaced": upload.purpose == "names"
        and not (project.archived or sign_off)
        and upload.items.filter(counted=False).count(),
        "ticked": extras,
        "wording": wording and own,
        "own_wording": (own, header_in(own, "keta_status"), status_in(own, "review")),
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
