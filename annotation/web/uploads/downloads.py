"""Downloads: a coded file, the labels, and the rows that were left out."""

from tempfile import TemporaryFile

from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.exports.columns import extra_columns
from annotation.exports.downloads import attachment, stored_file
from annotation.exports.requests import is_being_coded, request_coded_file, request_labels
from annotation.imports.files.left_out import write_rejected
from annotation.imports.files.uploads import WITH_ROWS, uploads_of
from annotation.imports.unlisted.corrections import REMAP
from annotation.jobs.models import Job
from annotation.projects.models import Project, Role
from annotation.training.job_requests import CLASSIFY, TRAIN
from annotation.web.guards import Request, project_page

CHANGING_CODES = (TRAIN, CLASSIFY, "import", "reconcile", REMAP, "follow-edits", "edition")


@require_http_methods(["GET", "HEAD", "POST"])
@project_page(Role.VIEWER)
def download(request: Request, project: Project, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(uploads_of(project), pk=upload_id, purpose__in=WITH_ROWS)
    # A retraining that started by itself changes little; one that follows a new file may change much.
    under_way = Job.objects.shown().active().filter(project_id=project.pk)
    learning = under_way.filter(kind__in=CHANGING_CODES).exclude(created_by=None)
    if request.method == "POST":
        form = request.POST
        if "now" not in form and learning.exists():
            return redirect("download", project.pk, upload.pk)
        export = request_coded_file(
            project, upload, format=form.get("format", "xlsx"), extras=form.getlist("extras"), by=request.user
        )
        return redirect("export", project.pk, export.pk)
    last = project.exports.filter(author=request.user, upload__isnull=False).order_by("id").last()
    uncoded = is_being_coded(project, upload)
    context = {
        "upload": upload,
        "columns": extra_columns(project),
        "ticked": last.extras if last else [],
        "one_sheet": sum(layout["include"] for layout in upload.reading.get("layouts", [])) == 1,
        "uncoded": uncoded,
        "jobs": under_way if uncoded else learning,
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
    upload = get_object_or_404(uploads_of(project), pk=upload_id)
    out = TemporaryFile()  # noqa: SIM115 (the response closes it)
    return attachment(out, write_rejected(upload, out))
