"""Jobs that run late, out of turn or in part, and are cancelled or killed."""

from contextlib import suppress

from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule

from annotation.jobs.control import cancel
from annotation.jobs.models import Job
from classifier.messages import InputError
from tests.promises.site import Site, numbers, pick

steps = st.integers(0, 7)
if_jobs = precondition(lambda self: self.once(self.workers.available))


class JobRules(Site):
    @if_jobs
    @rule()
    def let_jobs_finish(self):
        self.run_all()

    @if_jobs
    @rule(job=numbers)
    def run_one_job(self, job):
        self.run(pick(self.workers.available(), job))

    @if_jobs
    @rule(job=numbers, steps=steps, kill=st.booleans())
    def run_part_of_a_job(self, job, steps, kill):
        self.run(pick(self.workers.available(), job), steps, kill=kill)

    @if_jobs
    @rule(job=numbers, steps=st.none() | steps)
    def cancel_a_job(self, job, steps):
        job_id = pick(self.workers.available(), job)
        if steps is not None:
            self.run(job_id, steps)
        with suppress(InputError):  # a move that has been made must finish
            cancel(Job.objects.get(pk=job_id))
        self.note_stopped_jobs()
