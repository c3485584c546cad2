import pytest

from annotation.accounts.models import User
from annotation.jobs.control import cancel, retry
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from classifier.messages import InputError


def test_a_cancelled_job_never_starts(run_jobs):
    job_kind("test")(lambda run: pytest.fail("it ran"))
    job = enqueue(KINDS["test"], unique_key="key")
    cancel(job)
    assert job.state == "cancelled"
    assert run_jobs() == []


def test_nothing_is_committed_after_a_cancel(run_jobs):
    @job_kind("test")
    def handler(run):
        with run.step(1):
            User.objects.create(username="before")
        cancel(Job.objects.get())
        with run.step(2):
            User.objects.create(username="after")

    enqueue(KINDS["test"])
    [job] = run_jobs()
    assert (job.state, job.cursor, job.message) == ("cancelled", 1, "")
    assert [user.username for user in User.objects.all()] == ["before"]


def test_a_job_is_shown_as_ended_only_after_its_clean_up(run_jobs):
    seen = []

    @job_kind(
        "test", lane="long", on_stop=lambda job: seen.append((job.is_active, job.stopping, job.message))
    )
    def handler(run):
        raise InputError("No.")

    cancel(enqueue(KINDS["test"], unique_key="key"))
    enqueue(KINDS["test"], unique_key="key")
    assert [job.state for job in run_jobs()] == ["cancelled", "failed"]
    assert seen == [(True, "cancelled", ""), (True, "failed", "No.")]


def test_a_failing_clean_up_keeps_the_first_reason(run_jobs):
    def refuse(reason):
        def raising(_):
            raise InputError(reason)

        return raising

    job_kind("test", on_stop=refuse("Second."))(refuse("First."))
    enqueue(KINDS["test"])
    assert [(job.state, job.message) for job in run_jobs()] == [("failed", "First.")]


@pytest.mark.parametrize(("on_stop", "resumed_at"), [(None, 5), (lambda job: None, None)])
def test_a_retry_resumes_unless_the_work_was_cleaned_up(run_jobs, on_stop, resumed_at):
    cursors = []

    @job_kind("test", on_stop=on_stop)
    def handler(run):
        cursors.append(run.cursor)
        with run.step(5):
            pass
        if len(cursors) == 1:
            raise InputError("Not yet.")

    enqueue(KINDS["test"])
    retry(run_jobs()[0])
    [job] = run_jobs()
    assert (job.state, job.message, cursors) == ("done", "", [None, resumed_at])


def test_a_retry_joins_a_like_job_that_is_queued():
    job_kind("test")(lambda run: None)
    cancelled = enqueue(KINDS["test"], unique_key="key")
    cancel(cancelled)
    queued = enqueue(KINDS["test"], unique_key="key")
    assert retry(cancelled) == queued


def test_a_finished_job_stays_finished(run_jobs):
    job_kind("test")(lambda run: None)
    enqueue(KINDS["test"])
    [job] = run_jobs()
    cancel(job)
    assert job.state == "done"
    with pytest.raises(InputError, match="failed or was cancelled"):
        retry(job)
