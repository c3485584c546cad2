"""Finding an upload through its project, and the way to its page."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from annotation.corpora.models import Upload
from annotation.projects.models import Project


def own_upload(project: Project, upload_id: int) -> Upload:
    """One that this project imported, as against names shared with it."""
    return get_object_or_404(Upload, pk=upload_id, import__project=project)


def follow(project: Project, upload: Upload) -> HttpResponse:
    """To the upload's page, which leads on by itself once the import is done."""
    return redirect(f"{reverse('upload', args=[project.pk, upload.pk])}?follow")
