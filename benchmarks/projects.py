"""Filling a project through the use cases that its pages call. Import it after Django is set up."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from django.core.files.base import ContentFile

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.imports.files.uploads import receive_file
from annotation.imports.rows.import_job import start_import
from annotation.projects.lifecycle import create_project
from annotation.projects.models import Project
from annotation.rubricators.lifecycle import create_rubricator
from benchmarks.coding_sets import hierarchy_of


def project_on(set_name: str, *, by: User) -> Project:
    """An empty project on the set's rubricator. It retrains only when asked."""
    rubricator = create_rubricator(set_name, hierarchy_of(set_name), by=by)
    project = create_project(set_name, by=by, rubricator=rubricator)
    project.auto_retrain = False
    project.save()
    return project


def import_rows(
    project: Project, purpose: str, rows: Iterable[Sequence[str]], *, by: User, finish_jobs: Callable[[], Any]
) -> Upload:
    """Rows of names, or of names and codes, under a header row."""
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    upload = receive_file(
        project, ContentFile(table.getvalue().encode(), name=f"{purpose}.csv"), purpose, by=by
    )
    finish_jobs()
    upload.refresh_from_db()
    start_import(upload, by=by)
    finish_jobs()
    return upload
