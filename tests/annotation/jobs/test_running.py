import errno

import pytest
from django.db import OperationalError
from django.utils import translation

from annotation.accounts.models import User
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.leases import claim
from annotation.jobs.queue import enqueue
from annotation.jobs.runner import run_due_jobs, run_job
from classifier.messages import InputError, Message


def raising(error):
    def handler(run):
        raise error

    job_kind("test")(handler)
    return enqueue(KINDS["test"])


def test_a_job_gets_its_parameters_and_keeps_its_result(run_jobs, user):
    job_kind("test")(lambda run: {"sum": run.params["a"] + run.params["kind"], "by": run.job.created_by.pk})
    enqueue(KINDS["test"], by=user, a=2, kind=3)
    [job] = run_jobs()
    assert (job.state, job.result, job.percent) == ("done", {"sum": 5, "by": user.pk}, 100)


def test_a_message_delivered_twice_runs_the_job_once():
    calls = []

    @job_kind("test")
    def handler(run):
        calls.append(run.job.worker)
        run_job(run.job.pk, "second")

    job = enqueue(KINDS["test"])
    run_job(job.pk, "first")
    run_job(job.pk, "third")
    assert calls == ["first"]


def test_a_handler_speaks_the_language_of_whoever_asked(run_jobs, user):
    user.language = "ru"
    user.save()
    job_kind("test")(lambda run: {"language": translation.get_language()})
    enqueue(KINDS["test"], by=user)
    assert run_jobs()[0].result == {"language": "ru"}


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (InputError("Row %(row)d holds %(what)s.", row=7, what="10%\0"), "Row 7 holds 10%."),
        (InputError("In %(file)s: %(why)s", file="a", why=Message("no %(x)s", {"x": 1})), "In a: no 1"),
        (OSError(errno.ENOSPC, "No space left on device"), "disk is full"),
        (MemoryError(), "ran out of memory"),
        (OperationalError("server closed the connection"), "database did not answer"),
        (KeyError("somebody's text"), "unexpected error"),
    ],
)
def test_a_failure_is_told_plainly(error, told):
    raising(error)
    [job] = run_due_jobs("worker")
    assert job.state == "failed"
    assert told in job.message
    assert "somebody" not in job.message


def test_a_failure_is_translated_when_it_is_read(run_jobs):
    raising(InputError("This field is required."))
    [job] = run_jobs()
    with translation.override("ru"):
        assert job.message == "Обязательное поле."


def test_a_result_that_cannot_be_stored_fails_the_job():
    job_kind("test")(lambda run: {"result": object()})
    enqueue(KINDS["test"])
    assert [job.state for job in run_due_jobs("worker")] == ["failed"]


def test_an_outage_loses_only_the_open_step(run_jobs):
    @job_kind("test")
    def handler(run):
        for number in range(run.cursor or 0, 4):
            with run.step(number + 1):
                User.objects.create(username=f"row {number}")
                if number == 2 and run.job.attempts == 1:
                    raise OperationalError

    enqueue(KINDS["test"])
    [job] = run_jobs()
    assert (job.state, job.attempts) == ("done", 2)
    assert [user.username for user in User.objects.all()] == ["row 0", "row 1", "row 2", "row 3"]


def test_a_key_reuses_a_job_that_has_not_started_and_waits_for_one_that_has():
    job_kind("test")(lambda run: None)
    first = enqueue(KINDS["test"], unique_key="key")
    assert enqueue(KINDS["test"], unique_key="key") == first
    claim(first.pk, "busy worker")
    second, other = enqueue(KINDS["test"], unique_key="key"), enqueue(KINDS["test"], unique_key="another")
    assert second != first
    assert claim(second.pk, "worker") is None
    assert run_due_jobs("worker") == [other]


def test_progress_seldom_writes(run_jobs, django_assert_max_num_queries):
    @job_kind("test")
    def handler(run):
        with django_assert_max_num_queries(50):
            for step in range(5000):
                run.progress(step / 5000, "Counting")

    enqueue(KINDS["test"])
    assert run_jobs()[0].stage == "Counting"
