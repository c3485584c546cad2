"""The kinds of job. Each is declared beside its work, and its app's tasks.py makes it known."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Literal, get_args

# Each lane has its own worker process, so an experiment never delays a training, nor a training an upload.
Lane = Literal["quick", "medium", "long", "background"]
LANES: tuple[Lane, ...] = get_args(Lane)
MANY_ROWS = 20_000
"""A job over more rows is a large one."""


@dataclass(frozen=True)
class JobKind:
    name: str
    """Stored in the job table and shown by the API, so it never changes."""
    work: Callable[[Any], Any]
    """Takes a `Run`, and returns the job's result or a `FanOut`."""
    lane: Lane = "quick"
    if_large: Lane = "long"
    """The lane of a job that is queued as `large`."""
    title: str = ""
    on_stop: Callable[[Any], object] | None = None
    """Takes the `Job` after a failure or a cancel, before it is shown as ended. It may be called again."""
    is_bound: Callable[[Any], bool] | None = None
    """Takes the `Job`, and says whether a cancel would now leave its work half done."""
    waits_for: Callable[[Any], Any] | None = None
    """Takes the `Job`, and gives a queryset of the jobs that must end before it starts."""
    runs_beside: Callable[[Any, Any], bool] | None = None
    """Takes the `Job` and the large one that holds its subject, and says whether both may run."""
    every: timedelta | None = None
    role: int | None = None
    """The least role in the job's project that may start it, if that is not the manager's."""


KINDS: dict[str, JobKind] = {}


def job_kind(name: str, **traits: Any) -> Callable[[Callable[[Any], Any]], JobKind]:
    """Turn a function into the kind of job that runs it. The traits are `JobKind`'s."""

    def register(work: Callable[[Any], Any]) -> JobKind:
        KINDS[name] = JobKind(name, work, **traits)
        return KINDS[name]

    return register
