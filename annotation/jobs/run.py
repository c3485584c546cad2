"""What a handler is given, and what it may return."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar

from django.db import transaction
from django.utils import timezone

from annotation.jobs import pace
from annotation.jobs.kinds import JobKind
from annotation.jobs.leases import new_lease
from annotation.jobs.models import Job
from annotation.storage import turns

T = TypeVar("T")
REPORT_SECONDS = 0.5
UNCHANGED: Any = object()


class Stopped(BaseException):
    """The job was cancelled or given to another worker. No `except Exception` should swallow this."""


@dataclass(frozen=True)
class FanOut:
    """Run a job of `kind` for each of `parts`, on any worker; then go on with the work of `then`."""

    kind: JobKind
    parts: Sequence[dict[str, Any]]
    then: JobKind | None = None
    params: dict[str, Any] = field(default_factory=dict)  # added to the job's own, for `then`


class Run:
    """One worker's attempt at a job."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self.params: dict[str, Any] = job.params
        self._next_report = self._step_seconds = 0.0

    @property
    def cursor(self) -> Any:
        """Where the last committed step, of any attempt, left off."""
        return self.job.cursor

    def progress(self, share: float, stage: str | None = None) -> None:
        """Cheap enough for an inner loop. Raises Stopped when the work is no longer wanted."""
        new_stage = stage is not None and stage != self.job.stage
        self.job.progress = min(1.0, max(0.0, float(share)))
        if stage is not None:
            self.job.stage = stage
        if new_stage or time.monotonic() >= self._next_report:
            self._report()

    @contextmanager
    def step(self, cursor: Any = UNCHANGED) -> Iterator[None]:
        """Commit a chunk of work with its cursor, unless the job has been stopped or taken over."""
        if cursor is UNCHANGED:
            cursor = self.cursor
        turns.give_way()
        with transaction.atomic():
            started = time.monotonic()
            yield
            self._report(cursor=cursor)
            self._step_seconds = time.monotonic() - started
        self.job.cursor = cursor

    def chunks(
        self, values: Iterable[T], fills: tuple[float, float] | None = None, stage: str | None = None
    ) -> Iterator[list[T]]:
        """The values in lists for a step each, sized by how long the last step took.

        With `fills`, the progress moves through that span as they are used up.
        """
        total = len(values := list(values)) if fills else 0
        remaining, size, done = iter(values), pace.FIRST_ROWS, 0
        while chunk := list(islice(remaining, size)):
            if fills:
                self.progress(fills[0] + (fills[1] - fills[0]) * done / total, stage)
            yield chunk
            done += len(chunk)
            among_people = turns.people_write(self.job.created_at)
            size = pace.rows_for_step(len(chunk), self._step_seconds, among_people=among_people)

    def part_results(self) -> list[Any]:
        return list(self.job.parts.values_list("result", flat=True))

    def _report(self, **changes: Any) -> None:
        job = self.job
        wanted = Job.objects.held(job).filter(stopping="")
        if not wanted.update(
            progress=job.progress,
            stage=job.stage,
            reported_at=timezone.now(),
            lease_until=new_lease(),
            **changes,
        ):
            raise Stopped
        self._next_report = time.monotonic() + REPORT_SECONDS
