"""Finding a file of names, and what its papers show."""

from django.shortcuts import get_object_or_404

from annotation.corpora.models import Upload
from annotation.imports.files.uploads import uploads_of
from annotation.papers.statement import Statement, statement_of
from annotation.projects.models import Project
from annotation.web.guards import Request


def file_of_names(project: Project, upload_id: int) -> Upload:
    return get_object_or_404(uploads_of(project), pk=upload_id, purpose=Upload.Purpose.NAMES)


def statement_in(request: Request, upload_id: int, *, eager: bool = False) -> Statement:
    upload = file_of_names(request.project, upload_id)
    return statement_of(request.project, upload, by=request.user, eager=eager)
