"""What a file's papers show now: its signed ledger, or else the latest, which a job keeps up to date."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

import numpy as np
from django.utils import timezone

from annotation.accounts.models import User
from annotation.corpora.models import Upload
from annotation.exports.readiness import changes_under_way
from annotation.exports.requests import check_has_codes
from annotation.jobs.kinds import MANY_ROWS, job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.run import Run
from annotation.ledgers.ledger import Ledger
from annotation.ledgers.models import SignOff, StoredLedger
from annotation.ledgers.signed_rows import sign_offs_in_force
from annotation.ledgers.store import draw_up, latest_ledger, read_ledger, stamp_now
from annotation.papers.headings import heading
from annotation.papers.own_total import OwnTotal, own_total
from annotation.papers.precision import measured_precision
from annotation.papers.summary import Figure, figure_of
from annotation.projects.models import Project, Role
from classifier.messages import gettext_noop
from workbooks.rows.row import REASONS

DRAWN_AT_ONCE = 8000
REST = timedelta(seconds=5)
"""A page reloads when its job ends, and while colleagues work it would ask for the next one at once."""


@dataclass
class Statement:
    project: Project
    upload: Upload
    stored: StoredLedger | None
    """None until the first has been drawn up."""
    sign_off: SignOff | None = None
    outdated: bool = False
    job: Job | None = None

    @property
    def ledger(self) -> Ledger:
        assert self.stored
        return read_ledger(self.stored)

    @cached_property
    def total(self) -> Figure:
        return figure_of(self.ledger, {})

    @cached_property
    def has_money(self) -> bool:
        return not np.isnan(self.ledger.arrays["amount"]).all()

    @cached_property
    def own_total(self) -> OwnTotal | None:
        return own_total(self.upload, self.total.amount)

    @cached_property
    def unusable_rows(self) -> int:
        """Those that were meant as items and are in no figure."""
        return self.upload.row_errors.filter(
            message__template__in=[REASONS["no_text"], REASONS["too_long"]]
        ).count()

    @cached_property
    def precision(self) -> list[dict[str, Any]]:
        return self.sign_off.precision if self.sign_off else measured_precision(self.project, self.upload)

    @cached_property
    def unsettled(self) -> Figure:
        return figure_of(self.ledger, {"way": "open"})

    @cached_property
    def unchosen(self) -> dict[str, Figure]:
        """For each linked attribute that has any, the rows whose value nobody has chosen."""
        figures = {
            name: figure_of(self.ledger, {f"choice:{name}": "open"}) for name in self.ledger.about["links"]
        }
        return {name: figure for name, figure in figures.items() if figure.rows}

    @property
    def has_choices(self) -> bool:
        return any(
            "made" in heading(self.ledger, f"choice:{name}").values for name in self.ledger.about["links"]
        )

    @property
    def record(self) -> list[SignOff]:
        return record_of(self.project, self.upload)


def record_of(project: Project, upload: Upload) -> list[SignOff]:
    """Every signature that the file has had, oldest first."""
    own = project.sign_offs.filter(upload=upload)
    return list(own.select_related("author", "reopened_by").order_by("pk"))


def statement_of(project: Project, upload: Upload, *, by: User, eager: bool = False) -> Statement:
    """A small file's ledger is brought up to date at once. `eager` asks for a job however recent the last."""
    if sign_off := sign_offs_in_force(project).get(upload.pk):
        return Statement(project, upload, sign_off.ledger, sign_off)
    check_has_codes(project, upload)
    project.require_rubricator()
    stored = latest_ledger(project, upload)
    if stored and stored.stamp == stamp_now(project):
        return Statement(project, upload, stored)
    changing = changes_under_way(Job(project_id=project.pk, subject=project.corpus.subject))
    if upload.rows <= DRAWN_AT_ONCE and not changing.exists():
        return Statement(project, upload, draw_up(project, upload))
    key = f"ledger:{project.pk}:{upload.pk}"
    job = Job.objects.filter(project_id=project.pk, unique_key=key).order_by("pk").last()
    if job is None or (job.finished_at and (eager or timezone.now() - job.finished_at > REST)):
        job = enqueue(draw_up_ledger, by=by, unique_key=key, **job_options(project, upload))
    return Statement(project, upload, stored, outdated=True, job=job)


def job_options(project: Project, upload: Upload) -> dict[str, Any]:
    large = upload.rows > MANY_ROWS
    return {"project_id": project.pk, "subject": project.corpus.subject, "large": large, "upload": upload.pk}


def file_of(run: Run) -> tuple[Project, Upload] | None:
    project = Project.objects.filter(pk=run.job.project_id or 0, deleted=False).first()
    upload = Upload.objects.filter(pk=run.params["upload"]).first()
    return (project, upload) if project and upload else None


@job_kind(
    "ledger",
    if_large="medium",
    title=gettext_noop("Adding up the file"),
    role=Role.VIEWER,
    waits_for=changes_under_way,
)
def draw_up_ledger(run: Run) -> None:
    if file := file_of(run):
        draw_up(*file, run.progress)
