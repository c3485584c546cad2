"""Signing a file off, reopening it, and a signature's papers."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from annotation.papers.downloads import request_summary
from annotation.papers.signatures import reasons_file, reopen, sign_off
from annotation.projects.models import Project, Role
from annotation.web.guards import Request, project_page
from annotation.web.papers.lookup import file_of_names


@require_POST
@project_page(Role.MANAGER)
def sign(request: Request, project: Project, upload_id: int) -> HttpResponse:
    form, upload = request.POST, file_of_names(project, upload_id)
    seen, note = form.get("seen", ""), form.get("note", "")
    sign_off(project, upload, seen=seen, note=note, unfinished="unfinished" in form, by=request.user)
    return redirect("summary", project.pk, upload_id)


@require_POST
@project_page(Role.MANAGER)
def reopen_file(request: Request, project: Project, sign_off_id: int) -> HttpResponse:
    signature = get_object_or_404(project.sign_offs, pk=sign_off_id)
    reopen(signature, request.POST.get("reason", ""), by=request.user)
    messages.success(request, _("The file is open again, and its rows have the project's present codes."))
    if signature.upload.state == signature.upload.State.REPLACED:
        return redirect("upload", project.pk, signature.upload_id)
    return redirect("summary", project.pk, signature.upload_id)


@require_POST
@project_page(Role.VIEWER)
def summary(request: Request, project: Project, sign_off_id: int) -> HttpResponse:
    signature = get_object_or_404(project.sign_offs, pk=sign_off_id)
    export = request_summary(project, signature.upload, signature, by=request.user)
    return redirect("export", project.pk, export.pk)


@require_safe
@project_page(Role.VIEWER)
def reasons(request: Request, project: Project, sign_off_id: int) -> HttpResponseBase:
    return reasons_file(get_object_or_404(project.sign_offs, pk=sign_off_id))
