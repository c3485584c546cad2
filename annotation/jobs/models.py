from collections.abc import Callable
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Avg
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.jobs.kinds import KINDS, JobKind
from annotation.messages import render_message

PATIENCE = timedelta(seconds=30)
HOLDS_SUBJECT = models.Q(subject__gt="", started_at__isnull=False, finished_at__isnull=True)


class JobQuerySet(models.QuerySet["Job"]):
    def shown(self) -> Self:
        """Users see a job and its parts as one."""
        return self.filter(parent=None)

    def of(self, *kinds: JobKind) -> Self:
        return self.filter(kind__in=[kind.name for kind in kinds])

    def active(self) -> Self:
        return self.filter(state__in=ACTIVE)

    def open_to(self, lane: str | None) -> Self:
        """A lane's jobs, its own first. A part takes seconds, so an idle medium lane helps with those."""
        if lane == "medium":
            return self.filter(models.Q(lane=lane) | models.Q(parent__isnull=False)).order_by("-lane", "id")
        return self.filter(lane=lane) if lane else self

    def holding(self, subject: str) -> Self:
        return self.active().filter(HOLDS_SUBJECT, subject=subject)

    def held(self, job: "Job") -> Self:
        """The job, unless it was taken from the worker that claimed it."""
        return self.filter(pk=job.pk, token=job.token, state=Job.State.RUNNING)


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        WAITING = "waiting", _("Running")  # for its parts
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    kind = models.CharField(max_length=50)
    params = models.JSONField(default=dict)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="jobs")
    project_id = models.BigIntegerField(null=True, db_index=True)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")

    unique_key = models.CharField(max_length=200, blank=True)
    # "queued:KEY" until the job starts and "running:KEY" until it ends: the database allows one of each.
    lock = models.CharField(max_length=210, null=True, blank=True, unique=True)
    # What it changes, if no other job may change that meanwhile.
    subject = models.CharField(max_length=50, blank=True, default="")
    # Too large for the quick lane, where small work would wait behind it.
    large = models.BooleanField(default=False)
    # It started while a large job held its subject. The database allows one of each.
    beside = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    stopping = models.CharField(max_length=10, blank=True)  # the state that a stopped job is bound for
    lane = models.CharField(max_length=10)
    handler = models.CharField(max_length=50, blank=True)  # the kind, or what follows its parts
    attempts = models.PositiveSmallIntegerField(default=0)
    worker = models.CharField(max_length=100, blank=True)
    token = models.UUIDField(null=True)
    lease_until = models.DateTimeField(null=True)

    cursor = models.JSONField(null=True)
    progress = models.FloatField(default=0)
    stage = models.CharField(max_length=200, blank=True)
    result = models.JSONField(null=True)
    failure = models.JSONField(null=True)

    created_at = models.DateTimeField(auto_now_add=True)
    started_at = models.DateTimeField(null=True)
    reported_at = models.DateTimeField(null=True)  # the handler's last sign of life
    finished_at = models.DateTimeField(null=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["state", "lane"]), models.Index(fields=["kind", "created_at"])]
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "beside"], condition=HOLDS_SUBJECT, name="one_job_a_subject"
            )
        ]

    def __str__(self) -> str:
        return f"job {self.pk} ({self.kind})"

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def is_unattended(self) -> bool:
        """Long overdue, and not because its lane or its subject is busy."""
        if (
            self.state != Job.State.QUEUED
            or timezone.now() - (self.reported_at or self.created_at) < PATIENCE
        ):
            return False
        in_work = models.Q(state=Job.State.RUNNING) | models.Q(finished_at__gt=timezone.now() - PATIENCE)
        ahead = models.Q(lane=self.lane) | models.Q(subject=self.subject, subject__gt="")
        return not (Job.objects.filter(in_work, ahead).exists() or self.awaited)

    @property
    def awaited(self) -> "Job | None":
        """The first of the jobs that keep this one from starting."""
        kind = KINDS.get(self.kind)
        if kind and kind.waits_for and not (self.started_at or self.stopping):
            return kind.waits_for(self).first()
        return None

    def hand_to(self, handler: str) -> None:
        kind = KINDS[handler]
        self.handler, self.lane = handler, kind.if_large if self.large else kind.lane

    def may_join(self, holders: list["Job"]) -> bool:
        """Whether it may start though these jobs hold its subject."""
        kind = KINDS.get(self.kind)
        if self.large or self.stopping or not (kind and kind.runs_beside):
            return False
        return all(holder.large and kind.runs_beside(self, holder) for holder in holders)

    @property
    def title(self) -> str:
        handler = KINDS.get(self.kind)
        return gettext(handler.title) if handler and handler.title else self.kind

    @property
    def on_stop(self) -> Callable[["Job"], object] | None:
        handler = KINDS.get(self.kind)
        return handler.on_stop if handler else None

    @property
    def share(self) -> float:
        """How much is done, from 0 to 1. Parts fill what was left when the job fanned out."""
        if self.state != Job.State.WAITING:
            return self.progress
        of_parts = self.parts.aggregate(mean=Avg("progress"))["mean"] or 0
        return self.progress + (1 - self.progress) * of_parts

    @property
    def percent(self) -> int:
        return int(self.share * 100)

    @property
    def stage_text(self) -> str:
        return gettext(self.stage) if self.stage else ""

    @property
    def message(self) -> str:
        """Why the job failed, in the reader's language."""
        return render_message(self.failure) if self.failure else ""


ACTIVE = (Job.State.QUEUED, Job.State.RUNNING, Job.State.WAITING)
