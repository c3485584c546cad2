import pytest

from annotation.jobs.control import cancel
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.leases import claim, due_jobs
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.recovery import recover
from annotation.jobs.run import FanOut
from annotation.jobs.runner import run_job
from classifier.messages import InputError


@pytest.fixture(autouse=True)
def squares(own_handlers):
    @job_kind("squares")
    def split(run):
        return FanOut(
            KINDS["square"],
            [{"n": n} for n in run.params["numbers"]],
            then=KINDS["add"],
            params={"plus": 100},
        )

    @job_kind("square", lane="long")
    def square(run):
        if run.params["n"] < 0:
            raise InputError("%(n)d is negative.", n=run.params["n"])
        return {"square": run.params["n"] ** 2}

    @job_kind("add")
    def add(run):
        return {"total": sum(part["square"] for part in run.part_results()) + run.params["plus"]}


def fanned_out(numbers, **options):
    job = enqueue(KINDS["squares"], numbers=numbers, **options)
    run_job(job.pk, "worker")
    job.refresh_from_db()
    return job


@pytest.mark.parametrize(("numbers", "total"), [([1, 2, 3], 114), ([], 100)])
def test_the_follow_up_sees_all_parts(run_jobs, numbers, total):
    enqueue(KINDS["squares"], numbers=numbers)
    [job] = run_jobs()
    assert (job.state, job.result) == ("done", {"total": total})


def test_the_job_shows_its_parts_progress():
    job = fanned_out([1, 2, 3, 4])
    run_job(job.parts.first().pk, "worker")
    assert job.percent == 25
    assert list(Job.objects.shown()) == [job]


def test_a_failed_part_fails_the_job_and_spares_the_rest(run_jobs):
    job = fanned_out([1, -2, 3])
    run_jobs()
    job.refresh_from_db()
    assert (job.state, job.message) == ("failed", "-2 is negative.")
    assert [part.state for part in job.parts.all()] == ["done", "failed", "cancelled"]


def test_a_cancel_reaches_the_parts():
    job = fanned_out([1, 2])
    cancel(job)
    assert [each.state for each in Job.objects.all()] == ["cancelled"] * 3


def test_the_key_is_held_while_parts_run():
    fanned_out([1], unique_key="key")
    assert claim(enqueue(KINDS["squares"], unique_key="key").pk, "worker") is None


def test_a_worker_that_dies_after_the_last_part_leaves_nothing_hanging(run_jobs):
    job = fanned_out([3])
    job.parts.update(state="done", result={"square": 9})
    recover()
    assert run_jobs()[0].result == {"total": 109}


def test_the_medium_lane_helps_with_parts_after_its_own_jobs():
    parts = list(fanned_out([1, 2]).parts.all())
    whole, own = enqueue(KINDS["square"]), enqueue(job_kind("own", lane="medium")(print))
    assert list(due_jobs().open_to("medium")) == [own, *parts]
    assert claim(parts[0].pk, "worker", "medium") and not claim(whole.pk, "worker", "medium")
