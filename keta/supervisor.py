"""Keeps one worker process a lane alive, and their leases with them.

The heartbeat comes from here and not from the worker, whose compiled code may hold the interpreter's lock
for longer than a lease lasts.
"""

import logging
import os
import secrets
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.conf import settings
from django.db import Error, connection
from django.db.models import Q
from django.utils import timezone

from annotation.jobs import recovery
from annotation.jobs.failures import STALLED
from annotation.jobs.leases import held_by, new_lease
from annotation.jobs.transitions import CLEAN_UP, fail, locked

logger = logging.getLogger(__name__)
TIME_TO_NOTICE_CANCEL = timedelta(seconds=15)
SCHEDULE_SECONDS = 600


class WorkerProcess:
    def __init__(self, lane: str) -> None:
        self.lane = lane
        self.name = f"{lane}-{secrets.token_hex(4)}@{socket.gethostname()[:60]}"
        # -P: the current folder's files must not shadow modules. Its own group: Ctrl-C is ours to handle.
        command = [sys.executable, "-P", "-m", "keta.worker", lane, self.name, str(os.getpid())]
        self.process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, process_group=0 if os.name == "posix" else None
        )
        logger.info("Started the %s worker as process %d", lane, self.process.pid)

    def kill(self) -> None:
        """End the worker and anything that it started."""
        if os.name == "posix":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()


class Supervisor:
    def __init__(self, lanes: Sequence[str]) -> None:
        self.workers = [WorkerProcess(lane) for lane in lanes]
        self.stopping = threading.Event()
        self.next_schedule = time.monotonic() + SCHEDULE_SECONDS

    def watch(self) -> None:
        while not self.stopping.wait(min(2, settings.JOB_LEASE_SECONDS / 5)):
            try:
                self.make_round()
            except Error as error:
                logger.warning("The database is not answering (%s)", type(error).__name__)
                connection.close()
            except Exception:
                logger.exception("A round of supervision failed")
        connection.close()

    def make_round(self) -> None:
        for place, worker in enumerate(self.workers):
            if worker.process.poll() is None:
                self.attend(worker)
            else:
                recovery.take_back(held_by([worker.name]))
                logger.warning("The %s worker ended with status %d", worker.lane, worker.process.returncode)
                worker.kill()
                self.workers[place] = WorkerProcess(worker.lane)
        recovery.recover()
        if time.monotonic() > self.next_schedule:
            recovery.start_periodic_jobs()
            self.next_schedule = time.monotonic() + SCHEDULE_SECONDS

    def attend(self, worker: WorkerProcess) -> None:
        """Renew the worker's lease, or end it if its job is stuck."""
        held = held_by([worker.name])
        if not held.exists():
            return
        now = timezone.now()
        silent = Q(reported_at__lt=now - timedelta(seconds=settings.JOB_STALL_SECONDS))
        deaf = Q(reported_at__lt=now - TIME_TO_NOTICE_CANCEL) & ~Q(stopping="") & ~Q(handler=CLEAN_UP)
        if stuck := held.filter(silent | deaf).first():
            worker.kill()  # first, since it may hold the database's lock
            with locked(held.filter(pk=stuck.pk)) as job:
                if job:
                    fail(job, STALLED)
        else:
            held.update(lease_until=new_lease())

    def shut_down(self) -> None:
        for worker in self.workers:
            worker.kill()
        with suppress(Error):  # the leases will expire instead
            recovery.hand_back(held_by([worker.name for worker in self.workers]))


@contextmanager
def supervised_workers(lanes: Sequence[str]) -> Iterator[None]:
    supervisor = Supervisor(lanes)
    watcher = threading.Thread(target=supervisor.watch, name="supervisor", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        supervisor.stopping.set()
        watcher.join(timeout=5)
        supervisor.shut_down()
