from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.accounts.models import User
from annotation.jobs.control import cancel
from annotation.jobs.kinds import KINDS, job_kind
from annotation.jobs.leases import claim, held_by
from annotation.jobs.models import Job
from annotation.jobs.queue import enqueue
from annotation.jobs.recovery import hand_back, recover, start_periodic_jobs
from annotation.jobs.run import Run, Stopped
from annotation.jobs.runner import run_now


@pytest.fixture
def job(own_handlers):
    job_kind("test")(lambda run: None)
    return enqueue(KINDS["test"])


def ago(**time):
    return timezone.now() - timedelta(**time)


def expire(job):
    Job.objects.update(lease_until=ago(minutes=1))
    recover()
    job.refresh_from_db()


def test_a_live_lease_is_left_alone(job, settings):
    settings.JOB_LEASE_SECONDS = 600
    claim(job.pk, "worker")
    recover()
    assert Job.objects.get().state == "running"


def test_a_job_that_loses_three_workers_fails(job):
    states = []
    for _ in range(3):
        claim(job.pk, "worker")
        expire(job)
        states.append(job.state)
    assert states == ["queued", "queued", "failed"]
    assert "stopped three times" in job.message


def test_an_orderly_shutdown_is_not_counted(job):
    claim(job.pk, "worker")
    hand_back(held_by(["worker"]))
    job.refresh_from_db()
    assert (job.state, job.attempts) == ("queued", 0)


def test_a_worker_that_lost_its_lease_commits_nothing(job):
    late = Run(claim(job.pk, "slow worker"))
    expire(job)
    claim(job.pk, "another")
    with pytest.raises(Stopped), late.step(1):
        User.objects.create(username="doubled")
    assert not User.objects.exists()


def test_a_cancel_holds_when_the_worker_dies(job):
    claim(job.pk, "worker")
    cancel(job)
    expire(job)
    assert job.state == "cancelled"


def test_a_job_that_nobody_takes_says_so(job):
    assert not job.is_unattended
    job.created_at = ago(minutes=5)
    assert job.is_unattended
    claim(enqueue(KINDS["test"]).pk, "busy worker")
    assert not job.is_unattended


def test_a_periodic_job_starts_once_an_interval(run_jobs):
    job_kind("hourly", every=timedelta(hours=1))(lambda run: None)
    counts = []
    for age in (0, 59, 61):
        Job.objects.update(created_at=ago(minutes=age))
        start_periodic_jobs()
        run_jobs()
        counts.append(Job.objects.filter(kind="hourly").count())
    assert counts == [1, 1, 2]


def test_only_long_ended_jobs_are_pruned(job):
    for days in (89, 91):
        Job.objects.filter(pk=enqueue(KINDS["test"]).pk).update(state="done", finished_at=ago(days=days))
    assert run_now(KINDS["prune-jobs"]).result == {"jobs": 1}
    assert Job.objects.filter(kind="test").count() == 2
