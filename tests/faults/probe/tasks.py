"""A gate that holds any job at a chosen step, and a few plain jobs to hold."""

import os
import time
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings

from annotation.jobs import runner
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.models import Job
from annotation.jobs.run import FanOut, Run
from annotation.training import tasks as training
from annotation.training.predictions import batches
from keta import supervisor
from tests.faults.office import PART

GATES = settings.KETA_HOME / "gates"
NOTES = settings.KETA_HOME / "notes"
plain_start, plain_step, plain_record = Run.__init__, Run.step, runner.record
supervisor.TIME_TO_NOTICE_CANCEL = timedelta(seconds=1)
# A small file then takes the road of a large one: a training first, and coding in parts.
training.MANY_ROWS = training.FEW_CASES = batches.PART = PART


def pass_gate(run, moment):
    """A gate is a file named HANDLER.STEP.MOMENT. Whoever comes to it signs it and waits for it to go."""
    gate = GATES / f"{run.job.handler}.{run.steps}.{moment}"
    if gate.exists():
        with gate.open("a") as file:
            file.write(f"{os.getpid()}\n")
    while gate.exists():
        time.sleep(0.02)


@contextmanager
def gated_step(run, *cursor):
    run.steps += 1
    pass_gate(run, "before")
    with plain_step(run, *cursor):
        yield
        pass_gate(run, "uncommitted")


def gated_start(run, job):
    plain_start(run, job)
    run.steps = 0
    pass_gate(run, "start")


def noted_record(job, outcome):
    """An empty file can be made even on a full disk."""
    (settings.KETA_HOME / f"job-{job.pk}-tried").touch()
    plain_record(job, outcome)


Run.__init__, Run.step, runner.record = gated_start, gated_step, noted_record


@job_kind("note")
def note(run):
    """Leave a line for each time that the job was started, where no rollback can take it away."""
    with NOTES.open("a") as file:
        file.write(f"{run.job.pk}\n")
    with run.step():
        pass


job_kind("long-note", lane="long")(note.work)


@job_kind("spread-notes")
def spread_notes(run):
    return FanOut(KINDS["long-note"], [{}] * run.params["parts"])


@job_kind("crash")
def crash(run):
    os._exit(9)


@job_kind("deafen")
def deafen(run):
    """From now on this worker's messages never arrive. The job that it leaves is announced by nobody else."""
    from annotation.jobs import worker

    worker.send, worker.RESEND_SECONDS, worker.MOST_UNHEARD = lambda *message: True, 0.1, 2
    return {"left": Job.objects.create(kind="note", handler="note", lane="quick").pk}
