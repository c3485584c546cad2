"""Workers that run real jobs a few steps at a time, so that people can act in between, or kill them."""

from contextlib import contextmanager
from queue import SimpleQueue
from threading import Thread, current_thread

from django.db import connection

from annotation.jobs.leases import due_jobs, held_by
from annotation.jobs.recovery import take_back
from annotation.jobs.run import UNCHANGED, Run
from annotation.jobs.runner import run_job

ALL_STEPS = 10**6
real_step = Run.step


class Killed(BaseException):
    pass


@contextmanager
def step(run, cursor=UNCHANGED):
    """In place of `Run.step`."""
    worker = current_thread()
    dies = isinstance(worker, PausedWorker) and worker.wait_for_turn()
    with real_step(run, cursor):
        yield
        if dies:
            raise Killed


class PausedWorker(Thread):
    """It has a connection of its own, and never runs at the same time as the test."""

    def __init__(self, job_id):
        super().__init__(name=f"worker-{job_id}", daemon=True)
        self.job_id, self.orders, self.reports = job_id, SimpleQueue(), SimpleQueue()
        self.ended = False
        self.start()

    def run(self):
        self.steps, self.dies = self.orders.get()
        error = None
        try:
            run_job(self.job_id, self.name, raise_bugs=True)
        except Killed:
            take_back(held_by([self.name]))
        except BaseException as raised:
            error = raised
        connection.close()
        self.ended = True
        self.reports.put(error)

    def wait_for_turn(self):
        """Says whether to die before this step is committed."""
        while not (self.steps or self.dies):
            self.reports.put(None)
            self.steps, self.dies = self.orders.get()
        self.steps -= 1
        return self.steps < 0

    def go(self, steps, dies=False):
        self.orders.put((steps, dies))
        if error := self.reports.get():
            raise error


class Workers:
    def __init__(self):
        self.paused = {}

    def available(self):
        """The ids of the jobs that could go on now, oldest first."""
        return sorted({*self.paused, *due_jobs().values_list("pk", flat=True)})

    def advance(self, job_id, steps=ALL_STEPS, *, kill=False):
        """Commit so many of the job's steps. Then pause, or die in the middle of the next."""
        if steps == ALL_STEPS and job_id not in self.paused:
            run_job(job_id, "promises", raise_bugs=True)
            return
        worker = self.paused.pop(job_id, None) or PausedWorker(job_id)
        worker.go(steps, kill)
        if not worker.ended:
            self.paused[job_id] = worker

    def stop(self):
        for job_id in list(self.paused):
            self.advance(job_id, 0, kill=True)
