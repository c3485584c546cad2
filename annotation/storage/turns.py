"""Taking turns at writing, with people before jobs.

SQLite has one write lock and keeps no queue for it: writers poll, and a job that writes in a loop nearly
always wins. With PostgreSQL on a small machine, it is the processor that is scarce. So a request shows that
it is writing by a shared lock on a file, and the jobs on its machine hold back while any is.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse

if sys.platform != "win32":
    import fcntl

WRITES = ("BEGIN", "INSERT", "UPDATE", "DELETE")
LONGEST_COURTESY = 0.5  # seconds, so that jobs move even when the pages are never idle
BLIND_PAUSE = 0.02
LULL_SECONDS = 30
current = threading.local()


def install(connection: Any, **_: Any) -> None:
    if take_turn not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, take_turn)


def pages_first(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """A request keeps its turn from its first write to its end, so it waits for at most one step of a job."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with ExitStack() as current.request:
            current.has_turn, current.is_change = False, request.method == "POST"
            try:
                return get_response(request)
            finally:
                del current.request

    return middleware


def take_turn(execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]) -> Any:
    database = context["connection"]
    if not sql.startswith(WRITES):
        return execute(sql, params, many, context)
    if hasattr(current, "request"):
        if not current.has_turn:
            current.request.enter_context(waiting(courteous=False))
            current.has_turn = True
            if current.is_change:
                _lock_file().touch()
    elif database.vendor == "sqlite" and not database.in_atomic_block:
        with waiting(courteous=True):
            return execute(sql, params, many, context)
    return execute(sql, params, many, context)


def give_way() -> None:
    """Before a job's step. On SQLite its first statement does this."""
    if connection.vendor != "sqlite":
        with waiting(courteous=True):
            pass


def end_turn() -> None:
    """For a request that has written all it will, so that jobs need not wait while its page is made."""
    if hasattr(current, "request"):
        current.request.close()
        current.has_turn = False


def people_write(since: datetime) -> bool:
    """Whether somebody has changed something through this machine after that time, and lately."""
    file = _lock_file()
    return file.exists() and file.stat().st_mtime > max(since.timestamp(), time.time() - LULL_SECONDS)


@contextmanager
def waiting(*, courteous: bool) -> Iterator[None]:
    if sys.platform == "win32":  # no shared locks: leave a gap, whether or not anyone needs it
        time.sleep(BLIND_PAUSE if courteous else 0)
        yield
        return
    with _lock_file().open("ab", buffering=0) as file:
        deadline = time.monotonic() + LONGEST_COURTESY
        while courteous and time.monotonic() < deadline:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            except BlockingIOError:
                time.sleep(0.002)
        fcntl.flock(file, fcntl.LOCK_SH)
        yield


def _lock_file() -> Path:
    return settings.KETA_HOME / "writers.lock"
