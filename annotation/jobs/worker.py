"""A Celery worker for one lane. Its pool is `solo`: numba and OpenMP do not survive a fork."""

import gc
import logging
import os
import threading
import time

from django.conf import settings
from django.db import Error, close_old_connections, connection

from annotation.jobs.broker import app
from annotation.jobs.leases import due_jobs
from annotation.jobs.queue import TASK_NAME, send
from annotation.jobs.runner import run_job

logger = logging.getLogger(__name__)
RESEND_SECONDS = 2
MOST_UNHEARD = 4


class Worker:
    def __init__(self, name: str, lane: str) -> None:
        self.name, self.lane = name, lane
        self.busy = threading.Lock()
        self.finished = threading.Event()

    def start(self) -> None:
        # Jobs make rows by the million, and by default the collector would walk the model after every few.
        gc.set_threshold(50_000)

        @app.task(name=TASK_NAME)
        def run(job_id: int) -> None:
            with self.busy:
                close_old_connections()
                run_job(job_id, self.name, self.lane)
            self.finished.set()

        threading.Thread(target=self.feed, daemon=True).start()
        app.WorkController(
            hostname=self.name,
            pool_cls="solo",
            concurrency=1,
            queues=[self.lane],
            # Workers learn of each other through the job table alone.
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        ).start()

    def feed(self) -> None:
        """While idle, send the next due job to the broker.

        The embedded broker gets all its messages this way; Redis gets back the ones that it lost.
        """
        unheard, heard = 0, False
        while True:
            time.sleep(1 if settings.REDIS_URL and not heard else 0.05)
            heard = False
            with self.busy:
                self.finished.clear()
            try:
                job_id = due_jobs().open_to(self.lane).values_list("pk", flat=True).first()
            except Error:
                connection.close()
                time.sleep(1)
                continue
            if job_id is None:
                unheard = 0
                time.sleep(0.1)
            elif not self.busy.locked():
                sent = send(job_id, self.lane)
                heard = self.finished.wait(RESEND_SECONDS) or self.busy.locked()
                unheard = unheard + 1 if sent and not heard else 0
                if settings.REDIS_URL and unheard >= MOST_UNHEARD:
                    self.give_way()

    def give_way(self) -> None:
        """End, so that the supervisor starts a worker that listens.

        If Redis is away just when a message is acknowledged, Celery can stop consuming without noticing.
        """
        with self.busy:
            logger.warning("The %s worker gets no messages though jobs wait, and is replaced", self.lane)
            os._exit(1)
