"""Hearing of people's decisions. It runs in their request, so it only leaves a note for a job."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from annotation.projects.models import Project
from annotation.storage.bulk import insert_rows
from annotation.training.job_requests import request_spreading
from annotation.training.models import ChangedCase


def note_changes(project: Project, case_ids: Iterable[int], **signal: Any) -> None:
    with transaction.atomic():
        rows = [(project.pk, case_id) for case_id in case_ids]
        insert_rows(ChangedCase, ["project_id", "case_id"], rows)
        request_spreading(project)
